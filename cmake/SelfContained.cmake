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

# The profile's files are named as if the build folder were the top, so that every build finds them.
set(profile_names -fprofile-prefix-path=${PROJECT_BINARY_DIR})
if(SPACKLINT_COUNTING)
  set(SPACKLINT_HOT_OPTIONS -fprofile-generate=${SPACKLINT_PROFILE} ${profile_names})
  add_link_options(-fprofile-generate)
else()
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
  if(SPACKLINT_PROFILE)
    # A few functions differ on aarch64, and go without.
    set(SPACKLINT_HOT_OPTIONS -fprofile-use=${SPACKLINT_PROFILE} ${profile_names}
                              -fprofile-correction -Wno-coverage-mismatch)
  endif()
endif()

include(GNUInstallDirs)
install(DIRECTORY $ENV{SPACKLINT_LIBRARIES}/licenses DESTINATION ${CMAKE_INSTALL_DOCDIR})
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compilers)
install(FILES ${compilers}/../share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses/libstdc++)
