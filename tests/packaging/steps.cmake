# The steps that the packaging tests share.

cmake_minimum_required(VERSION 3.22)
file(REMOVE_RECURSE "${WORK}")
file(MAKE_DIRECTORY "${WORK}")

set(ENV{CXX} "${COMPILER}")
set(ENV{CC} "${C_COMPILER}")
set(ENV{CMAKE_GENERATOR} "${GENERATOR}")
set(ENV{CMAKE_TOOLCHAIN_FILE} "${TOOLCHAIN}")
cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST inherited)
list(APPEND PREFIX_PATH ${inherited})
cmake_path(CONVERT "${PREFIX_PATH}" TO_NATIVE_PATH_LIST native)
set(ENV{CMAKE_PREFIX_PATH} "${native}")

set(configure_game ${CMAKE_COMMAND} -S "${CMAKE_CURRENT_LIST_DIR}/game" --no-warn-unused-cli)
set(hide_level_dependencies pugixml ZLIB zstd nlohmann_json)
list(TRANSFORM hide_level_dependencies REPLACE ".+" "-DCMAKE_DISABLE_FIND_PACKAGE_\\0=ON")

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${WORK}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(expect_failure pattern)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${WORK}"
                    RESULT_VARIABLE status ERROR_VARIABLE errors OUTPUT_QUIET)
    string(REGEX REPLACE "[ \n]+" " " errors "${errors}")
    if(status EQUAL 0 OR NOT errors MATCHES "${pattern}")
        message(FATAL_ERROR "expected a failure that says '${pattern}', but got: ${errors}")
    endif()
endfunction()

# Configures the game in `folder` with the given options, builds it, and runs it.
function(play folder)
    run(${configure_game} -B ${folder} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON ${ARGN})
    run(${CMAKE_COMMAND} --build ${folder} --config Debug)
    run(${CMAKE_CTEST_COMMAND} --test-dir ${folder} -C Debug --output-on-failure --no-tests=error)
    expect_no_leaked_flags(${folder})
endfunction()

# The game's own command may gain only scree's public headers, the standard, and SCREE_SHARED.
function(expect_no_leaked_flags folder)
    if(NOT GENERATOR MATCHES "Ninja|Makefiles" OR COMPILER MATCHES "cl\\.exe$")
        return()
    endif()
    file(STRINGS "${WORK}/${folder}/compile_commands.json" commands
         REGEX "\"command\".*(game/main|/baseline)\\.cpp")
    foreach(name main baseline)
        set(command ${commands})
        list(FILTER command INCLUDE REGEX "/${name}\\.cpp")
        string(REGEX MATCHALL " -[^ ]+" ${name} "${command}")
    endforeach()
    list(REMOVE_ITEM main ${baseline})
    list(FILTER main EXCLUDE REGEX "^ -(std=.*|isystem|I.*|D(SCREE_SHARED|WITH_LEVELS))$")
    if(main OR commands MATCHES "core/src|xsimd|xxhash")
        message(FATAL_ERROR "flags or private folders reached the game: ${main}\n${commands}")
    endif()
endfunction()

# Installs a build, and moves the result to ${WORK}/moved.
function(install_and_move build config)
    run(${CMAKE_COMMAND} --install "${build}" --config "${config}" --prefix "${WORK}/installed")
    file(RENAME "${WORK}/installed" "${WORK}/moved")
endfunction()

set(use_install -DROUTE=find_package "-Dscree_ROOT=${WORK}/moved"
    -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON)
