# Builds and installs the static libraries of the release, each with only what spacklint uses.

cmake_minimum_required(VERSION 3.25)
project(static_libraries LANGUAGES C CXX)

include(ExternalProject)
include(../../cmake/Sources.cmake)

# Each function has a section of its own, so that the linker can drop those that nothing calls.
set(flags "-O2 -DNDEBUG -fPIC -ffunction-sections -fdata-sections -fstack-protector-strong")
set(CMAKE_C_FLAGS ${flags})
set(CMAKE_CXX_FLAGS ${flags})
set(prefix ${CMAKE_INSTALL_PREFIX})

# Sets `source` to the library's folder, and keeps the files that follow as its licence.
macro(unpack name)
  pinned_source(${name} source)
  foreach(licence IN ITEMS ${ARGN})
    install(FILES ${source}/${licence} DESTINATION licenses/${name})
  endforeach()
endmacro()

# Builds `source` with its own CMake files. The arguments after SET are its settings.
function(cmake_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" "AFTER;SET")
  list(TRANSFORM library_SET PREPEND -D)
  ExternalProject_Add(${name} SOURCE_DIR ${source} DEPENDS ${library_AFTER}
    CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} -Wno-unused-cli -Wno-dev
      -DCMAKE_INSTALL_PREFIX=${prefix} -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release
      -DCMAKE_C_FLAGS_RELEASE=${flags} -DCMAKE_CXX_FLAGS_RELEASE=${flags}
      -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF ${library_SET}
    LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON)
endfunction()

# Compiles the C or C++ files of `source`, for a library whose own build cannot be told to.
function(plain_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" "FILES;EXCEPT;HEADERS;DEFINE")
  list(TRANSFORM library_FILES PREPEND ${source}/)
  list(TRANSFORM library_HEADERS PREPEND ${source}/)
  file(GLOB files ${library_FILES})
  foreach(file IN LISTS library_EXCEPT)
    list(REMOVE_ITEM files ${source}/${file})
  endforeach()
  add_library(${name} STATIC ${files})
  target_compile_definitions(${name} PRIVATE ${library_DEFINE})
  # At once, as the libraries that come after look for them while they configure.
  set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${prefix}/lib)
  file(COPY ${library_HEADERS} DESTINATION ${prefix}/include)
endfunction()

# Compiled with spacklint itself; only their licences are taken here.
unpack(dtl COPYING)
unpack(tree-sitter LICENSE)
install(FILES ${source}/vendor/tree-sitter/lib/src/unicode/LICENSE DESTINATION licenses/icu)
unpack(tree-sitter-python LICENSE)

unpack(cli11 LICENSE)
cmake_library(cli11 SET CLI11_BUILD_TESTS=OFF CLI11_BUILD_EXAMPLES=OFF CLI11_BUILD_DOCS=OFF)
unpack(fmt LICENSE)
cmake_library(fmt SET FMT_TEST=OFF FMT_DOC=OFF)
unpack(nlohmann-json LICENSE.MIT)
cmake_library(json SET JSON_BuildTests=OFF)
unpack(simdjson LICENSE)
cmake_library(simdjson)
unpack(tomlplusplus LICENSE)
cmake_library(tomlplusplus)
unpack(utfcpp LICENSE)
cmake_library(utfcpp)
unpack(libyaml License)
cmake_library(libyaml)
unpack(pcre2 LICENCE.md)
cmake_library(pcre2 SET PCRE2_BUILD_PCRE2GREP=OFF PCRE2_BUILD_TESTS=OFF)
unpack(mimalloc LICENSE)
# Without MI_NO_OPT_ARCH, its code for aarch64 would need Armv8.1.
cmake_library(mimalloc SET MI_BUILD_OBJECT=OFF MI_BUILD_SHARED=OFF MI_BUILD_TESTS=OFF
              MI_INSTALL_TOPLEVEL=ON MI_NO_OPT_ARCH=ON MI_OVERRIDE=OFF MI_PROFILE=OFF MI_STATS=OFF)

unpack(cadical LICENSE)
plain_library(cadical FILES src/*.cpp EXCEPT src/cadical.cpp src/mobical.cpp
              HEADERS src/cadical.hpp DEFINE NBUILD QUIET)
target_compile_options(cadical PRIVATE -O3)

unpack(zlib LICENSE)
plain_library(z FILES *.c HEADERS zlib.h zconf.h DEFINE HAVE_UNISTD_H)
unpack(bzip2 LICENSE)
plain_library(bz2 HEADERS bzlib.h
  FILES blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c)
unpack(xz COPYING COPYING.0BSD)
cmake_library(xz SET XZ_NLS=OFF XZ_DOC=OFF XZ_TOOL_XZ=OFF XZ_TOOL_XZDEC=OFF XZ_TOOL_LZMADEC=OFF
              XZ_TOOL_LZMAINFO=OFF)
unpack(libarchive COPYING)
set(unused ACL CAT CNG CPIO EXPAT LIBB2 LIBXML2 LZ4 OPENSSL PCRE2POSIX PCREPOSIX TAR TEST UNZIP
           WERROR XATTR ZSTD)
list(TRANSFORM unused REPLACE "(.+)" "ENABLE_\\1=OFF")
cmake_library(libarchive AFTER z bz2 xz SET ${unused})

# Only libelf is built, which is under the LGPL. The project's configure script asks for far more.
unpack(elfutils COPYING COPYING-LGPLV3)
plain_library(elf FILES libelf/*.c lib/eu-search.c lib/next_prime.c
  HEADERS libelf/libelf.h libelf/gelf.h
  DEFINE _GNU_SOURCE HAVE_DECL_MEMPCPY HAVE_DECL_MEMRCHR HAVE_DECL_POWEROF2 HAVE_ERROR_H
         HAVE_FALLTHROUGH HAVE_MREMAP HAVE_VISIBILITY)
target_include_directories(elf PRIVATE ${source}/lib ${source}/libelf ${prefix}/include)
target_compile_options(elf PRIVATE -include ${source}/lib/eu-config.h)

unpack(nghttp2 COPYING)
cmake_library(nghttp2 SET ENABLE_LIB_ONLY=ON BUILD_STATIC_LIBS=ON ENABLE_DOC=OFF)

# A system's openssl.cnf is written for that system's own OpenSSL, so this one reads none.
unpack(openssl LICENSE.txt)
set(unused apps aria async autoload-config bf blake2 camellia cast cmp cms comp ct des docs dso
           dtls ec2m engine idea legacy md4 mdc2 module ocb quic rc2 rc4 rmd160 seed shared sm2 sm3
           sm4 srp srtp tests ts ui-console whirlpool)
list(TRANSFORM unused PREPEND no-)
ExternalProject_Add(openssl SOURCE_DIR ${source}
  CONFIGURE_COMMAND perl ${source}/Configure linux-${CMAKE_SYSTEM_PROCESSOR} ${unused}
    --prefix=${prefix} --libdir=lib --openssldir=/etc/ssl
    CC=${CMAKE_C_COMPILER} AR=${CMAKE_AR} RANLIB=${CMAKE_RANLIB} CFLAGS=${flags}
  BUILD_COMMAND "$(MAKE)" build_libs INSTALL_COMMAND "$(MAKE)" install_dev
  LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON)

# With no certificates of its own, libcurl is given the running system's.
unpack(curl COPYING)
set(unused ALTSVC AWS DICT DOH GOPHER HSTS IMAP IPFS LDAP MIME MQTT POP3 RTSP SMTP TELNET TFTP
           WEBSOCKETS)
list(TRANSFORM unused REPLACE "(.+)" "CURL_DISABLE_\\1=ON")
cmake_library(curl AFTER openssl nghttp2 SET ${unused} CURL_CA_BUNDLE=none CURL_CA_PATH=none
  CURL_USE_OPENSSL=ON USE_NGHTTP2=ON CURL_ZLIB=OFF CURL_BROTLI=OFF CURL_ZSTD=OFF USE_LIBIDN2=OFF
  CURL_USE_LIBPSL=OFF CURL_USE_LIBSSH2=OFF BUILD_CURL_EXE=OFF BUILD_EXAMPLES=OFF
  BUILD_LIBCURL_DOCS=OFF BUILD_MISC_DOCS=OFF ENABLE_CURL_MANUAL=OFF)
