# Sets SCREE_XSIMD_INCLUDE_DIRS. Only the path is used, so the installed package needs no xsimd.

# xsimd's version file accepts only its own major version, so the comparison is made here.
if(NOT TARGET xsimd)
    find_package(xsimd CONFIG QUIET)
endif()

if(TARGET xsimd AND NOT (xsimd_VERSION AND xsimd_VERSION VERSION_LESS 8.1))
    message(STATUS "scree: found xsimd ${xsimd_VERSION}")
    set(SCREE_XSIMD_INCLUDE_DIRS $<TARGET_PROPERTY:xsimd,INTERFACE_INCLUDE_DIRECTORIES>)
elseif(SCREE_FETCH_XSIMD)
    include(FetchContent)
    # A name of scree's own, and a folder with no CMakeLists.txt: none of xsimd's targets, options
    # or install rules reach the user's project.
    FetchContent_Declare(scree_xsimd
        GIT_REPOSITORY https://github.com/xtensor-stack/xsimd.git
        GIT_TAG 80c23624ce008d937da7e845e528e82ce0cbf4e0 # 14.2.0
        SOURCE_SUBDIR include)
    message(STATUS "scree: xsimd 8.1 or later was not found; fetching it")
    FetchContent_MakeAvailable(scree_xsimd)
    set(SCREE_XSIMD_INCLUDE_DIRS "${scree_xsimd_SOURCE_DIR}/include")
else()
    message(FATAL_ERROR "scree needs xsimd 8.1 or later. Install it (libxsimd-dev on Debian), "
                        "or let scree download it with -DSCREE_FETCH_XSIMD=ON.")
endif()
