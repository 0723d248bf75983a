find_package(tomlplusplus REQUIRED)

spacklint_library(upstream)
# The time goes to libarchive, and toml++ is slow to optimise.
spacklint_cold(upstream)
file(GLOB_RECURSE tables CONFIGURE_DEPENDS *.table)
foreach(table IN LISTS tables)
  spacklint_embed(upstream ${table})
endforeach()
target_link_libraries(upstream PUBLIC fetchcheck PRIVATE tomlplusplus::tomlplusplus)
