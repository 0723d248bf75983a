spacklint_library(server)
# The time goes into lint/ and rules/, and JSON is slow to optimise.
target_compile_options(server PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(server PRIVATE SPACKLINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(server PUBLIC driver PRIVATE nlohmann_json::nlohmann_json)
