find_package(tomlplusplus REQUIRED)

spacklint_library(driver)
# Nothing here is hot, and toml++ is slow to optimise.
target_compile_options(driver PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(driver PUBLIC rules PRIVATE fetchcheck upstream trial nlohmann_json::nlohmann_json
  tomlplusplus::tomlplusplus)
