# Defines the target `tree_sitter`: the runtime and the Python grammar. An installed copy is used
# if there is one; otherwise they are compiled from their pinned sources.

pkg_check_modules(TREE_SITTER QUIET IMPORTED_TARGET tree-sitter>=0.25 tree-sitter-python>=0.25)
if(TREE_SITTER_FOUND)
  add_library(tree_sitter INTERFACE)
  target_link_libraries(tree_sitter INTERFACE PkgConfig::TREE_SITTER)
  return()
endif()

pinned_source(tree-sitter runtime package/vendor/tree-sitter/lib)
pinned_source(tree-sitter-python grammar package/src)
set(runtime ${runtime}/vendor/tree-sitter/lib)
add_library(tree_sitter STATIC ${runtime}/src/lib.c ${grammar}/src/parser.c ${grammar}/src/scanner.c)
target_include_directories(tree_sitter SYSTEM PUBLIC ${runtime}/include)
set_source_files_properties(${runtime}/src/lib.c PROPERTIES INCLUDE_DIRECTORIES ${runtime}/src)
target_compile_definitions(tree_sitter PRIVATE _DEFAULT_SOURCE TREE_SITTER_REUSE_ALLOCATOR)
# The grammar declares a function with `()` that the runtime calls as `(void)`, which Clang reports.
if(SPACKLINT_SANITIZE)
  target_compile_options(tree_sitter PRIVATE $<$<C_COMPILER_ID:Clang>:-fno-sanitize=function>)
endif()
