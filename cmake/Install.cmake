# What `cmake --install` puts in place, and the .deb and tarball that `cpack` makes of it.

include(GNUInstallDirs)

install(TARGETS spacklint)
# Libraries outside the system's folders, as under Spack or conda, must still be found.
set_target_properties(spacklint PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

set(SPACKLINT_MAN_PAGE "" CACHE FILEPATH "The manual page, if the built program cannot run here")
if(NOT SPACKLINT_MAN_PAGE)
  set(SPACKLINT_MAN_PAGE ${PROJECT_BINARY_DIR}/spacklint.1)
  add_custom_command(OUTPUT ${SPACKLINT_MAN_PAGE} DEPENDS spacklint
                     COMMAND spacklint man-page > ${SPACKLINT_MAN_PAGE})
  add_custom_target(man_page ALL DEPENDS ${SPACKLINT_MAN_PAGE})
endif()
install(FILES ${SPACKLINT_MAN_PAGE} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(share ${CMAKE_INSTALL_DATADIR})
install(FILES packaging/completion/spacklint.bash
        DESTINATION ${share}/bash-completion/completions RENAME spacklint)
install(FILES packaging/completion/spacklint.zsh
        DESTINATION ${share}/zsh/vendor-completions RENAME _spacklint)
install(FILES packaging/completion/spacklint.fish DESTINATION ${share}/fish/vendor_completions.d)
install(DIRECTORY packaging/spack-lint DESTINATION ${share}/spacklint PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES LICENSE-APACHE LICENSE-MIT TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES CHANGELOG.md TYPE DOC)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The spacklint contributors" CACHE STRING "Maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "Finds defects in Spack package recipes without running them, checks their URLs and
checksums, and tries changed recipes with a real Spack.")
set(CPACK_PACKAGE_FILE_NAME
    spacklint-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
if(SPACKLINT_SELF_CONTAINED)
  set(debian_name_of_x86_64 amd64)
  set(debian_name_of_aarch64 arm64)
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE ${debian_name_of_${CMAKE_SYSTEM_PROCESSOR}})
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.17)")
else()
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, ca-certificates")
include(CPack)
