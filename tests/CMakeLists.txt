# The snapshot cases, with a test for each folder of them.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(run_cases ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/cases/run.py
              --spacklint ${PROJECT_BINARY_DIR}/spacklint)
# The optimised program makes the runs that this leaves out.
if(SPACKLINT_SANITIZE)
  list(APPEND run_cases --quick)
endif()
file(GLOB case_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cases cases/*)
list(FILTER case_folders EXCLUDE REGEX "[.]|^runner$|^__pycache__$")
foreach(name IN LISTS case_folders ITEMS completeness examples expressions releases style)
  add_test(NAME cases/${name} COMMAND ${run_cases} ${name})
endforeach()
# A sanitizer makes the program about seven times as slow, so these two get fewer seeds there.
if(SPACKLINT_SANITIZE)
  set(few_repositories --count 12)
  set(few_changes --count 4)
endif()
add_test(NAME graph/enumeration COMMAND ${Python3_EXECUTABLE} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/graph/property_test.py ${PROJECT_BINARY_DIR}/spacklint
         ${few_repositories})
add_test(NAME graph/since COMMAND ${Python3_EXECUTABLE} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/graph/since_property_test.py ${PROJECT_BINARY_DIR}/spacklint
         ${few_changes})
foreach(group IN ITEMS Protocol Findings Navigation)
  add_test(NAME server/${group} COMMAND ${Python3_EXECUTABLE} -B
           ${CMAKE_CURRENT_SOURCE_DIR}/server/server_test.py ${PROJECT_BINARY_DIR}/spacklint ${group})
  set_tests_properties(server/${group} PROPERTIES TIMEOUT 300)
endforeach()
add_test(NAME server/neovim COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/server/neovim_test.sh
         ${PROJECT_BINARY_DIR}/spacklint)
set_tests_properties(server/neovim PROPERTIES SKIP_RETURN_CODE 77)
add_test(NAME upstream/commands COMMAND ${Python3_EXECUTABLE} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/upstream/command_test.py ${PROJECT_BINARY_DIR}/spacklint)
add_test(NAME upstream/git COMMAND ${Python3_EXECUTABLE} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/upstream/git_test.py ${PROJECT_BINARY_DIR}/spacklint)
add_test(NAME upstream/cmake COMMAND ${Python3_EXECUTABLE} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/upstream/cmake_property_test.py ${PROJECT_BINARY_DIR}/spacklint)
set_tests_properties(upstream/cmake PROPERTIES SKIP_RETURN_CODE 77)
foreach(name IN ITEMS diff review sites)
  add_test(NAME driver/${name} COMMAND ${Python3_EXECUTABLE} -B
           ${CMAKE_CURRENT_SOURCE_DIR}/driver/${name}_test.py ${PROJECT_BINARY_DIR}/spacklint)
endforeach()
add_test(NAME manual COMMAND ${Python3_EXECUTABLE} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/manual/manual_test.py ${PROJECT_BINARY_DIR}/spacklint)
add_test(NAME tools/renew_tables COMMAND ${Python3_EXECUTABLE} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/tools/renew_tables_test.py)
add_test(NAME upstream/releases COMMAND ${Python3_EXECUTABLE} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/upstream/release_test.py ${PROJECT_BINARY_DIR}/spacklint)
add_test(NAME upstream/since COMMAND ${Python3_EXECUTABLE} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/upstream/since_property_test.py ${PROJECT_BINARY_DIR}/spacklint)
add_test(NAME upstream/meson COMMAND ${Python3_EXECUTABLE} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/upstream/meson_test.py ${PROJECT_BINARY_DIR}/spacklint)
set_tests_properties(upstream/meson PROPERTIES SKIP_RETURN_CODE 77)
foreach(group IN ITEMS Check Downloads Faults Source Trial Writing)
  add_test(NAME trust/${group} COMMAND ${Python3_EXECUTABLE} -B
           ${CMAKE_CURRENT_SOURCE_DIR}/trust/trust_test.py ${PROJECT_BINARY_DIR}/spacklint ${group})
endforeach()
foreach(group IN ITEMS Trees Trials)
  add_test(NAME installed/${group} COMMAND ${Python3_EXECUTABLE} -B
           ${CMAKE_CURRENT_SOURCE_DIR}/installed/prefix_test.py ${PROJECT_BINARY_DIR}/spacklint ${group})
endforeach()
# These run the program hundreds of times or up to its limits, which is slow under a sanitizer.
set_tests_properties(cases/style cases/examples cases/graph-budget cases/solver-budget server/Findings
                     upstream/since upstream/cmake upstream/meson manual installed/Trials
                     driver/sites driver/diff trust/Check
                     PROPERTIES LABELS slow)

# The tests above drive the built program. Those below are written in C++.
if(NOT SPACKLINT_UNIT_TESTS)
  return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(test_support STATIC)
spacklint_sources(test_support support/*.cpp)
spacklint_headers(test_support)
target_link_libraries(test_support PUBLIC lint GTest::gmock rapidcheck nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PUBLIC
  SPACKLINT_BINARY="${PROJECT_BINARY_DIR}/spacklint" SPACKLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Test code is slow to optimise and gains nothing from it.
target_compile_options(test_support PUBLIC -O0)
spacklint_precompile(test_support <gmock/gmock.h> <nlohmann/json.hpp>)

# The tests in `folder` as the program <folder>_test, linked to the libraries that follow.
function(spacklint_tests folder)
  add_executable(${folder}_test)
  spacklint_sources(${folder}_test ${folder}/*.cpp)
  target_link_libraries(${folder}_test PRIVATE test_support GTest::gmock_main ${ARGN})
  if(SPACKLINT_PRECOMPILE)
    target_precompile_headers(${folder}_test REUSE_FROM test_support)
  endif()
  gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST TEST_FILTER -*RuleExample*)
endfunction()

spacklint_tests(adoption)
spacklint_tests(cache driver)
spacklint_tests(cli)
spacklint_tests(driver driver)
spacklint_tests(lint ${CADICAL_LIBRARY})
target_include_directories(lint_test SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
spacklint_tests(rules driver)
# There are hundreds of these, and each takes less time than it takes to start a process.
add_test(NAME rules/examples COMMAND rules_test --gtest_filter=*RuleExample*)
find_package(OpenSSL REQUIRED)
spacklint_tests(fetchcheck fetchcheck OpenSSL::SSL)
spacklint_tests(site)
spacklint_tests(trial rules)
spacklint_tests(upstream upstream)

add_subdirectory(fuzz)

add_executable(spec_algebra)
spacklint_sources(spec_algebra accuracy/spec_algebra.cpp)
target_link_libraries(spec_algebra PRIVATE lint)

add_executable(python_needs)
spacklint_sources(python_needs accuracy/python_needs.cpp)
target_link_libraries(python_needs PRIVATE upstream)
add_test(NAME upstream/setuptools COMMAND ${Python3_EXECUTABLE} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/upstream/setuptools_test.py $<TARGET_FILE:python_needs>)
set_tests_properties(upstream/setuptools PROPERTIES SKIP_RETURN_CODE 77)
