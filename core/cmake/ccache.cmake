# Compiles through ccache, unless it is missing or the user has chosen a launcher.

find_program(SCREE_CCACHE_PROGRAM ccache)
if(SCREE_CCACHE_PROGRAM AND NOT MSVC AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    # Paths within the checkout count as relative, so that every checkout shares the results.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${SCREE_CCACHE_PROGRAM}")
endif()
