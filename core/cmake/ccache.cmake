# Compiles through ccache, unless it is missing or the user has chosen a launcher.

find_program(SCREE_CCACHE_PROGRAM ccache)
if(SCREE_CCACHE_PROGRAM AND NOT MSVC AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    # Paths within the checkout count as relative, so that every checkout shares the results.
    cmake_path(SET scree_checkout NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${scree_checkout}" "${SCREE_CCACHE_PROGRAM}")
endif()
