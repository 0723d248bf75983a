spacklint_library(trial)
# The time goes into Spack, and into the solver of lint/.
spacklint_cold(trial)
spacklint_embed(trial ${CMAKE_CURRENT_SOURCE_DIR}/spack/driver.py)
target_link_libraries(trial PUBLIC lint PRIVATE nlohmann_json::nlohmann_json)
