# A rule is far smaller than the headers it includes, so several topics are always compiled as one
# unit. A new topic is a unit of its own until it is listed here.
set(SPACKLINT_UNITY ON)
spacklint_library(rules)
spacklint_merge(directives checksums conventions declarations files loading)
spacklint_merge(code hooks methods python types)
spacklint_merge(meaning graph logic names specs)
spacklint_merge(settings config review suppressions)
spacklint_merge(evidence bump downloads prefix releases source trial urls)
spacklint_hot(rules)
target_link_libraries(rules PUBLIC lint installed trial)

# Every <topic>/<name>.cpp outside support/ is a rule, and defines `rules::<name>::rule`.
file(GLOB rule_files CONFIGURE_DEPENDS */*.cpp)
list(FILTER rule_files EXCLUDE REGEX "/support/[^/]*$")
foreach(rule_file IN LISTS rule_files)
  cmake_path(GET rule_file STEM name)
  string(APPEND rule_list "SPACKLINT_RULE(${name})\n")
endforeach()
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/rule_list.inc CONTENT "${rule_list}")
target_include_directories(rules PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
