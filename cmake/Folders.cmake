# Helpers that turn a top-level folder into one target.

set(SPACKLINT_HEADER_LINKS ${PROJECT_BINARY_DIR}/include CACHE PATH
    "Where links to the headers go. Builds that share a profile share it: a profile holds its path")

# Gives `target` the project's warnings, and the sources matching the globs that follow.
function(spacklint_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                         $<$<BOOL:${SPACKLINT_WERROR}>:-Werror>)
  # Clang 19 reports a deprecated function that GCC 12's std::stable_sort calls itself.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  # GCC 12 reports impossible overlaps inside std::string's operator+ (GCC bug 105329).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  if(SPACKLINT_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endif()
endfunction()

# Precompiles the outside headers that nearly every unit of `target` reads, and those that follow.
# That takes as long as it saves in five units, so it is for targets that have more.
function(spacklint_precompile target)
  if(SPACKLINT_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/common_headers.h ${ARGN})
  endif()
endfunction()

# Compiles the subfolders of the current one that follow as the single unit `group`. The headers cost
# a small folder more than its own code does.
function(spacklint_merge group)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources ${folder}/*.cpp)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Makes the current folder's headers visible as "<folder>/...", to `target` and those that link it.
# The project's root is on no include path, so an include against the arrows does not compile.
function(spacklint_headers target)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(root ${SPACKLINT_HEADER_LINKS}/${folder}_only)
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${root})
endfunction()

# The current folder as the static library `name`.
function(spacklint_library name)
  add_library(${name} STATIC)
  spacklint_sources(${name} *.cpp)
  spacklint_headers(${name})
endfunction()

# For the code in which a check spends its time. GCC stops inlining early in a large unit, even the
# smallest functions of the standard library.
function(spacklint_hot target)
  if(SPACKLINT_SELF_CONTAINED)
    return()
  endif()
  target_compile_options(${target} PRIVATE -fno-plt $<$<CXX_COMPILER_ID:GNU>:
    --param=inline-unit-growth=200 --param=early-inlining-insns=14
    --param=max-inline-insns-auto=40 --param=max-inline-insns-single=200>)
endfunction()

# For code that takes longer to optimise than it would gain. The release does without: of an inline
# function the linker keeps one copy, and GCC does not inline one that was compiled differently.
function(spacklint_cold target)
  if(NOT SPACKLINT_SELF_CONTAINED AND NOT SPACKLINT_SANITIZE)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# Lets `target` write `#include "<file name>.inc"` for the text of `file`, as a string literal.
function(spacklint_embed target file)
  cmake_path(GET file FILENAME name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc
       CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
