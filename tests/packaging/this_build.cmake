# The install of the build under test, with the level loaders and without their dependencies.

include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

install_and_move("${BUILD}" "${CONFIG}")
play(with_levels ${use_install} "-DSHARED=${SHARED}" -DLEVELS=ON)
play(core_only ${use_install} "-DSHARED=${SHARED}" ${hide_level_dependencies})
if(NOT SHARED)
    expect_failure("not found: pugixml"
        ${configure_game} -B refused ${use_install} ${hide_level_dependencies} -DLEVELS=ON)
endif()
if(UNIX)
    include("${CMAKE_CURRENT_LIST_DIR}/from_c.cmake")
endif()
