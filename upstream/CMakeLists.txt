find_package(tomlplusplus REQUIRED)

spacklint_library(upstream)
# The time goes to libarchive, and toml++ is slow to optimise.
spacklint_cold(upstream)
target_link_libraries(upstream PUBLIC fetchcheck PRIVATE tomlplusplus::tomlplusplus)
