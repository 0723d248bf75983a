spacklint_library(installed)
# The time goes into the system's calls.
spacklint_cold(installed)
spacklint_embed(installed ${CMAKE_CURRENT_SOURCE_DIR}/runtime_libraries.table)
target_link_libraries(installed PUBLIC upstream)
# libelf exists only for Linux. On any other system, an ELF file is a foreign binary anyway.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  find_path(ELF_INCLUDE_DIR gelf.h REQUIRED)
  find_library(ELF_LIBRARY elf REQUIRED)
  target_include_directories(installed SYSTEM PRIVATE ${ELF_INCLUDE_DIR})
  target_link_libraries(installed PRIVATE ${ELF_LIBRARY})
endif()
