find_package(CURL 7.78 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(LibArchive REQUIRED)

spacklint_library(fetchcheck)
target_link_libraries(fetchcheck PUBLIC lint LibArchive::LibArchive PRIVATE CURL::libcurl OpenSSL::Crypto
                      nlohmann_json::nlohmann_json)
target_compile_definitions(fetchcheck PRIVATE SPACKLINT_USER_AGENT="spacklint/${PROJECT_VERSION}")
