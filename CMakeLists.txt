cmake_minimum_required(VERSION 3.22)
project(spacklint VERSION 0.3.0 LANGUAGES C CXX
        DESCRIPTION "Linter and audit toolchain for Spack recipes")

option(SPACKLINT_TESTS "Build the tests" OFF)
option(SPACKLINT_UNITY "Compile each folder as one unit: faster from scratch, slower to edit" ON)
option(SPACKLINT_UNIT_TESTS "With the tests, also build those that are written in C++" ON)
option(SPACKLINT_PRECOMPILE "Precompile the standard headers" ON)
option(SPACKLINT_SELF_CONTAINED "Build the release's program; see ci/release" OFF)
option(SPACKLINT_WERROR "Treat compiler warnings as errors" OFF)
set(SPACKLINT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(SPACKLINT_SLOW_ASSERTIONS "Also check costly invariants, as builds with a sanitizer do" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(SPACKLINT_SLOW_ASSERTIONS OR SPACKLINT_SANITIZE)
  add_compile_definitions(SPACKLINT_SLOW_ASSERTIONS)
endif()

if(SPACKLINT_SANITIZE)
  # Instrumented code is very slow to optimise.
  set(CMAKE_CXX_FLAGS_RELEASE "-O0 -g1")
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_compile_options(-fsanitize=${SPACKLINT_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SPACKLINT_SANITIZE})
  if(SPACKLINT_SANITIZE STREQUAL "address,undefined" AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    # Each check for undefined behaviour is a global. To guard and relocate those would take half
    # the time of most tests.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=asan-globals=0>)
    add_link_options(-no-pie)
  endif()
endif()

if(SPACKLINT_SELF_CONTAINED)
  include(cmake/SelfContained.cmake)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

include(cmake/Folders.cmake)
include(cmake/Sources.cmake)
include(cmake/TreeSitter.cmake)

add_subdirectory(lint)
add_subdirectory(fetchcheck)
add_subdirectory(upstream)
add_subdirectory(installed)
add_subdirectory(trial)
add_subdirectory(rules)
add_subdirectory(driver)
add_subdirectory(server)
add_subdirectory(cli)
include(cmake/Install.cmake)

if(SPACKLINT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
