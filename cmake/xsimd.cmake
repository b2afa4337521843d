# Sets SCREE_XSIMD_INCLUDE_DIRS. Only the path is used, so the installed package needs no xsimd.

# xsimd's version file accepts only its own major version, so the comparison is made here.
if(NOT TARGET xsimd)
    find_package(xsimd CONFIG QUIET)
endif()

if(TARGET xsimd AND NOT (xsimd_VERSION AND xsimd_VERSION VERSION_LESS 8.1))
    set(SCREE_XSIMD_INCLUDE_DIRS $<TARGET_PROPERTY:xsimd,INTERFACE_INCLUDE_DIRECTORIES>)
else()
    message(FATAL_ERROR "scree needs xsimd 8.1 or later")
endif()
