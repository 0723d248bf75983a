# The release's build, which ci/release drives: optimised as a whole, with every library but glibc
# linked in.

set(SPACKLINT_PROFILE "" CACHE PATH "The folder of the profile that guides the compiler")
option(SPACKLINT_COUNTING "Build a program that writes that profile" OFF)

add_compile_options(-ffunction-sections -fdata-sections -fstack-protector-strong -fPIE
                    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_link_options(-pie -static-libstdc++ -static-libgcc -Wl,--gc-sections,--as-needed,-z,relro,-z,now)
# What the static libraries themselves need.
set(CMAKE_CXX_STANDARD_LIBRARIES
    "-L$ENV{SPACKLINT_LIBRARIES}/lib -lssl -lcrypto -lnghttp2 -llzma -lbz2 -lz -lpthread -ldl -lrt")
set(CMAKE_SKIP_RPATH ON)

# All C++ code gets the same options; see spacklint_cold.
set(options -fno-plt --param=early-inlining-insns=14)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # On blocks as short as ours, glibc's memset and memcpy are quicker than `rep` instructions.
  list(APPEND options -mstringop-strategy=libcall)
endif()
# The profile's files are named as if the build folder were the top, so that every build finds them.
list(APPEND options -fprofile-prefix-path=${PROJECT_BINARY_DIR})
if(SPACKLINT_COUNTING)
  list(APPEND options -fprofile-generate=${SPACKLINT_PROFILE})
  add_link_options(-fprofile-generate)
else()
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
  list(APPEND options --param=inline-unit-growth=100)
  if(SPACKLINT_PROFILE)
    # A few functions differ on aarch64, and go without.
    list(APPEND options -fprofile-use=${SPACKLINT_PROFILE} -fprofile-correction
                        -Wno-coverage-mismatch)
    # Beside the solver's counts, those of a warm check would pass for cold.
    add_link_options(--param=hot-bb-count-ws-permille=1000)
  endif()
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${options}>")

include(GNUInstallDirs)
install(DIRECTORY $ENV{SPACKLINT_LIBRARIES}/licenses DESTINATION ${CMAKE_INSTALL_DOCDIR})
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compilers)
install(FILES ${compilers}/../share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses/libstdc++)
