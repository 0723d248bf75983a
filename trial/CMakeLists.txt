spacklint_library(trial)
spacklint_embed(trial ${CMAKE_CURRENT_SOURCE_DIR}/spack/driver.py)
target_link_libraries(trial PUBLIC lint PRIVATE nlohmann_json::nlohmann_json)
