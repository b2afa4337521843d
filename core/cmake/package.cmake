# The files that find_package(scree) reads. Each library installs its own targets file.

include(CMakePackageConfigHelpers)

write_basic_package_version_file(scree-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES core/cmake/scree-config.cmake core/cmake/levels-dependencies.cmake
              "${PROJECT_BINARY_DIR}/scree-config-version.cmake"
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/scree)
install(FILES LICENSE TYPE DOC)
