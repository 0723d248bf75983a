pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

spacklint_library(lint)
spacklint_hot(lint)
target_include_directories(lint SYSTEM PRIVATE
  ${CADICAL_INCLUDE_DIR} ${DTL_INCLUDE_DIR} ${UTF8CPP_INCLUDE_DIR})
target_compile_definitions(lint PRIVATE SPACKLINT_RELEASE="${PROJECT_VERSION}")
target_link_libraries(lint
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE tree_sitter nlohmann_json::nlohmann_json PkgConfig::YAML PkgConfig::PCRE2
    ${CADICAL_LIBRARY})

file(GLOB_RECURSE tables CONFIGURE_DEPENDS *.table)
foreach(table IN LISTS tables)
  spacklint_embed(lint ${table})
endforeach()
