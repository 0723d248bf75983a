pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
find_package(simdjson REQUIRED)
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
# A compiler with a sysroot of its own, as conda's is, does not see /usr/include.
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
          NO_CMAKE_SYSTEM_PATH)
if(NOT DTL_INCLUDE_DIR)
  pinned_source(dtl DTL_INCLUDE_DIR)
endif()
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(YAML_INCLUDE_DIR yaml.h REQUIRED)
find_library(YAML_LIBRARY yaml REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

spacklint_library(lint)
spacklint_merge(edit review)
spacklint_hot(lint)
# GCC gains little from it, and then gives false warnings inside the precompiled std::string.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  spacklint_precompile(lint)
endif()
target_include_directories(lint SYSTEM PRIVATE
  ${CADICAL_INCLUDE_DIR} ${DTL_INCLUDE_DIR} ${UTF8CPP_INCLUDE_DIR} ${YAML_INCLUDE_DIR})
target_compile_definitions(lint PRIVATE SPACKLINT_RELEASE="${PROJECT_VERSION}")
target_link_libraries(lint
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE tree_sitter nlohmann_json::nlohmann_json PkgConfig::PCRE2 simdjson::simdjson
    ${YAML_LIBRARY} ${CADICAL_LIBRARY})

# A member of dtl 1.20 that nothing calls is ill-formed, which Clang sees from version 19 on.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
  set_source_files_properties(report/edits.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
    "-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20")
endif()

file(GLOB_RECURSE tables CONFIGURE_DEPENDS *.table)
foreach(table IN LISTS tables)
  spacklint_embed(lint ${table})
endforeach()

# Cached findings hold only for the code that made them.
set(patterns ${PROJECT_SOURCE_DIR}/packaging/sources.txt)
foreach(folder IN ITEMS cli driver fetchcheck installed lint rules server trial upstream)
  list(APPEND patterns ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.h)
endforeach()
file(GLOB_RECURSE code CONFIGURE_DEPENDS ${patterns} *.table)
file(CONFIGURE OUTPUT code.list CONTENT "${code}")
add_custom_command(OUTPUT build_id.cpp DEPENDS ${code} ${CMAKE_CURRENT_BINARY_DIR}/code.list
  COMMAND ${CMAKE_COMMAND} -DLIST=code.list -DOUTPUT=build_id.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake)
target_sources(lint PRIVATE build_id.cpp)
