# Frozen: the options and presets of release 0.1. Never edit it to make a change pass.
# The tests in ../packaging link scree::scree and scree::levels by each route.

include("${CMAKE_CURRENT_LIST_DIR}/../packaging/steps.cmake")

# A parent project sets no option, so each one in its cache is one that scree declares.
file(WRITE "${WORK}/parent/CMakeLists.txt" "
cmake_minimum_required(VERSION 3.22)
project(parent LANGUAGES CXX)
add_subdirectory([[${SOURCE}]] scree)
")
run(${CMAKE_COMMAND} -S parent -B build)
file(STRINGS "${WORK}/build/CMakeCache.txt" cache REGEX "^SCREE_")
foreach(option
        SCREE_BUILD_LEVELS:BOOL=OFF SCREE_BUILD_DEMO:BOOL=OFF SCREE_BUILD_TESTS:BOOL=OFF
        SCREE_BUILD_BENCH:BOOL=OFF SCREE_BUILD_FUZZERS:BOOL=OFF SCREE_INSTALL:BOOL=OFF
        SCREE_FETCH_XSIMD:BOOL=ON SCREE_WARNINGS_AS_ERRORS:BOOL=OFF)
    if(NOT option IN_LIST cache)
        message(SEND_ERROR "a parent project no longer gets ${option}")
    endif()
endforeach()

execute_process(COMMAND ${CMAKE_COMMAND} --list-presets=configure WORKING_DIRECTORY "${SOURCE}"
                OUTPUT_VARIABLE presets COMMAND_ERROR_IS_FATAL ANY)
foreach(preset release debug libraries core sanitize)
    if(NOT presets MATCHES "\"${preset}\"")
        message(SEND_ERROR "the preset ${preset} is gone")
    endif()
endforeach()
