# FetchContent, add_subdirectory, and find_package after a move. One compilation serves all three.

include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

# A repository of the sources as they are now, committed or not.
find_package(Git REQUIRED)
file(COPY "${SOURCE}/CMakeLists.txt" "${SOURCE}/LICENSE" "${SOURCE}/core"
     DESTINATION "${WORK}/repository")
foreach(variable GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE)
    unset(ENV{${variable}})
endforeach()
set(git "${GIT_EXECUTABLE}" -C repository)
run(${git} init --quiet)
run(${git} add .)
run(${git} -c user.name=scree -c user.email= -c commit.gpgsign=false commit --quiet -m Sources)
run(${git} branch under-test)

set(options -DSHARED=${SHARED} -DLEVELS=${LEVELS})
if(NOT LEVELS)
    list(APPEND options ${hide_level_dependencies})
endif()

play(embedded ${options} -DBUILD_SHARED_LIBS=${SHARED} -DSCREE_CCACHE=${CCACHE}
     -DROUTE=FetchContent "-DURL=file://${WORK}/repository")
run(${CMAKE_COMMAND} --install embedded --config Debug --prefix "${WORK}/unasked")
if(EXISTS "${WORK}/unasked")
    message(FATAL_ERROR "scree installs its files with those of a parent project")
endif()

play(embedded -DROUTE=add_subdirectory -DSCREE_INSTALL=ON -DCMAKE_BUILD_TYPE=Debug
     -DCMAKE_CXX_FLAGS_DEBUG=)
install_and_move(embedded Debug)
file(REMOVE_RECURSE "${WORK}/embedded" "${WORK}/repository")

play(found ${options} ${use_install} ${hide_level_dependencies})
if(NOT LEVELS)
    expect_failure("SCREE_BUILD_LEVELS off" ${configure_game} -B refused ${use_install} -DLEVELS=ON)
endif()
if(UNIX AND SHARED)
    include("${CMAKE_CURRENT_LIST_DIR}/from_c.cmake")
endif()
