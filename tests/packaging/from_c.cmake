# Programs in C alone find the moved install, through pkg-config and through CMake.

find_program(PKG_CONFIG NAMES pkg-config pkgconf REQUIRED)
file(GLOB_RECURSE pc_file "${WORK}/moved/scree.pc")
cmake_path(GET pc_file PARENT_PATH pc_folder)
set(ENV{PKG_CONFIG_PATH} "${pc_folder}")

function(play_with_pkg_config package source)
    execute_process(COMMAND "${PKG_CONFIG}" --cflags --libs ${package} OUTPUT_VARIABLE flags
                    COMMAND_ERROR_IS_FATAL ANY)
    separate_arguments(flags UNIX_COMMAND "${flags}")
    run("$ENV{CC}" -std=c99 "${SOURCE}/${source}" ${flags} "-Wl,-rpath,${pc_folder}/.." -o ${package})
    run("${WORK}/${package}" ${ARGN})
endfunction()

play_with_pkg_config(scree docs/examples/hello.c)
if(EXISTS "${pc_folder}/scree-levels.pc")
    play_with_pkg_config(scree-levels tests/bindings/c/levels.c "${SOURCE}/tests/bindings/c")
endif()

file(WRITE "${WORK}/c_game/CMakeLists.txt" "cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES C)
find_package(scree REQUIRED)
add_executable(game \"${SOURCE}/docs/examples/hello.c\")
target_link_libraries(game PRIVATE scree::scree)")
run(${CMAKE_COMMAND} -S c_game -B c_game/build "-Dscree_ROOT=${WORK}/moved")
run(${CMAKE_COMMAND} --build c_game/build)
