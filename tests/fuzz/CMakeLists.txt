# Every <name>_fuzzer.cpp is a libFuzzer target:
#
#   CC=clang CXX=clang++ cmake -B build-fuzz -DSPACKLINT_TESTS=ON \
#     -DSPACKLINT_SANITIZE=fuzzer-no-link,address,undefined
#   cmake --build build-fuzz --target cache_fuzzer
#   build-fuzz/tests/fuzz/cache_fuzzer -max_total_time=600 -entropic=0
#
# The default schedule would spend most of a run on the evaluator in its own bookkeeping.
# Any other build only compiles them, so that they keep up with the code.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS fuzzers)
  cmake_path(GET source STEM name)
  if(SPACKLINT_SANITIZE MATCHES fuzzer)
    add_executable(${name})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT)
  endif()
  spacklint_sources(${name} ${source})
  target_link_libraries(${name} PRIVATE driver)
endforeach()
