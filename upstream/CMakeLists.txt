find_package(tomlplusplus REQUIRED)

spacklint_library(upstream)
# The time goes to libarchive, and toml++ is slow to optimise.
target_compile_options(upstream PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(upstream PUBLIC fetchcheck PRIVATE tomlplusplus::tomlplusplus)
