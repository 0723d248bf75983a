find_package(CLI11 REQUIRED)

add_executable(spacklint)
spacklint_sources(spacklint *.cpp)
spacklint_headers(spacklint)
set_target_properties(spacklint PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Nothing here is hot, and CLI11 is slow to optimise.
spacklint_cold(spacklint)
target_compile_definitions(spacklint PRIVATE SPACKLINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(spacklint PRIVATE driver server CLI11::CLI11 nlohmann_json::nlohmann_json)

# The sanitizers bring an allocator of their own.
if(NOT SPACKLINT_SANITIZE)
  find_package(mimalloc REQUIRED)
  target_link_libraries(spacklint PRIVATE mimalloc)
  set_source_files_properties(allocation.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS SPACKLINT_USES_MIMALLOC COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()
