find_package(tomlplusplus REQUIRED)

spacklint_library(driver)
# The time goes into lint/ and rules/, and toml++ is slow to optimise.
spacklint_cold(driver)
target_link_libraries(driver PUBLIC rules PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
