spacklint_library(server)
# The time goes into lint/ and rules/, and JSON is slow to optimise.
spacklint_cold(server)
target_compile_definitions(server PRIVATE SPACKLINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(server PUBLIC driver PRIVATE nlohmann_json::nlohmann_json)
