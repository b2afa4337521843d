# Each test is a CMake script that uses scree as an outside project would.

function(scree_add_packaging_test name script)
    add_test(NAME packaging.${name} COMMAND ${CMAKE_COMMAND} ${ARGN}
        "-DSOURCE=${PROJECT_SOURCE_DIR}"
        "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name}"
        "-DGENERATOR=${CMAKE_GENERATOR}"
        "-DCOMPILER=${CMAKE_CXX_COMPILER}"
        "-DC_COMPILER=${CMAKE_C_COMPILER}"
        "-DPREFIX_PATH=${CMAKE_PREFIX_PATH}"
        "-DTOOLCHAIN=${CMAKE_TOOLCHAIN_FILE}"
        "-DCCACHE=${SCREE_CCACHE}"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
    # The slowest tests start first.
    set_tests_properties(packaging.${name} PROPERTIES LABELS packaging COST 100)
endfunction()

scree_add_packaging_test(static_core every_route.cmake -DSHARED=OFF -DLEVELS=OFF)
scree_add_packaging_test(shared_with_levels every_route.cmake -DSHARED=ON -DLEVELS=ON)
scree_add_packaging_test(without_dependencies without_dependencies.cmake)
if(SCREE_INSTALL AND TARGET scree::levels)
    scree_add_packaging_test(this_build this_build.cmake
        "-DBUILD=${PROJECT_BINARY_DIR}" -DCONFIG=$<CONFIG> "-DSHARED=${BUILD_SHARED_LIBS}")
endif()
