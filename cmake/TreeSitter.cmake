# Defines the target `tree_sitter`: the runtime and the Python grammar. An installed copy is used
# if there is one; otherwise the C sources come from the makers' npm packages, pinned by hash.

pkg_check_modules(TREE_SITTER QUIET IMPORTED_TARGET tree-sitter>=0.25 tree-sitter-python>=0.25)
if(TREE_SITTER_FOUND)
  add_library(tree_sitter INTERFACE)
  target_link_libraries(tree_sitter INTERFACE PkgConfig::TREE_SITTER)
  return()
endif()

set(SPACKLINT_DOWNLOADS ${PROJECT_BINARY_DIR}/downloads CACHE PATH
    "Where the tree-sitter archives are kept; put them there to build offline")

function(unpack_npm_package name version sha256)
  set(archive ${SPACKLINT_DOWNLOADS}/${name}-${version}.tgz)
  set(destination ${PROJECT_BINARY_DIR}/third_party/${name})
  if(EXISTS ${destination}/${sha256})
    return()
  endif()
  if(NOT EXISTS ${archive})
    find_program(NPM npm)
    if(NOT NPM)
      message(FATAL_ERROR "npm is needed to get ${name} ${version}: install it, or put ${archive} in place")
    endif()
    message(STATUS "Getting ${name} ${version}")
    file(MAKE_DIRECTORY ${SPACKLINT_DOWNLOADS})
    execute_process(COMMAND ${NPM} pack --ignore-scripts --loglevel=error ${name}@${version}
                    WORKING_DIRECTORY ${SPACKLINT_DOWNLOADS} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endif()
  file(SHA256 ${archive} actual)
  if(NOT actual STREQUAL sha256)
    message(FATAL_ERROR "${archive} has sha256 ${actual}, not ${sha256}: delete it and try again")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${destination} PATTERNS ${ARGN})
  file(TOUCH ${destination}/${sha256})
endfunction()

unpack_npm_package(tree-sitter 0.25.0
  016448ee8e2c23aed7e1155c118cd66cd026e6436f7394b3f3606d30bf9aaa4a package/vendor/tree-sitter/lib)
unpack_npm_package(tree-sitter-python 0.25.0
  63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096 package/src)

set(runtime ${PROJECT_BINARY_DIR}/third_party/tree-sitter/package/vendor/tree-sitter/lib)
set(grammar ${PROJECT_BINARY_DIR}/third_party/tree-sitter-python/package/src)
add_library(tree_sitter STATIC ${runtime}/src/lib.c ${grammar}/parser.c ${grammar}/scanner.c)
target_include_directories(tree_sitter SYSTEM PUBLIC ${runtime}/include)
set_source_files_properties(${runtime}/src/lib.c PROPERTIES INCLUDE_DIRECTORIES ${runtime}/src)
target_compile_definitions(tree_sitter PRIVATE _DEFAULT_SOURCE TREE_SITTER_REUSE_ALLOCATOR)
