find_package(CURL 7.78 REQUIRED)
find_package(OpenSSL REQUIRED)

spacklint_library(fetchcheck)
target_link_libraries(fetchcheck PUBLIC lint PRIVATE CURL::libcurl OpenSSL::Crypto)
target_compile_definitions(fetchcheck PRIVATE SPACKLINT_USER_AGENT="spacklint/${PROJECT_VERSION}")
