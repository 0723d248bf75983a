# A rule is far smaller than the headers it includes, so a topic is always compiled as one unit.
set(SPACKLINT_UNITY ON)
spacklint_library(rules)
spacklint_hot(rules)
target_link_libraries(rules PUBLIC lint)

# Every <topic>/<name>.cpp outside support/ is a rule, and defines `rules::<name>::rule`.
file(GLOB rule_files CONFIGURE_DEPENDS */*.cpp)
list(FILTER rule_files EXCLUDE REGEX "/support/[^/]*$")
foreach(rule_file IN LISTS rule_files)
  cmake_path(GET rule_file STEM name)
  string(APPEND rule_list "SPACKLINT_RULE(${name})\n")
endforeach()
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/rule_list.inc CONTENT "${rule_list}")
target_include_directories(rules PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
