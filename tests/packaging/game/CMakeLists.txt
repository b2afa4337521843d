# An outside project. ROUTE says how it gets scree; SHARED and LEVELS, what it expects to get.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

if(LEVELS)
    set(SCREE_BUILD_LEVELS ON)
    set(components COMPONENTS levels)
endif()
set(flags_before "${CMAKE_CXX_FLAGS} ${CMAKE_BUILD_TYPE}")

if(ROUTE STREQUAL "FetchContent")
    include(FetchContent)
    FetchContent_Declare(scree GIT_REPOSITORY "${URL}" GIT_TAG under-test)
    FetchContent_MakeAvailable(scree)
elseif(ROUTE STREQUAL "add_subdirectory")
    add_subdirectory("${PROJECT_BINARY_DIR}/_deps/scree-src" _deps/scree-build)
else()
    find_package(scree 0.1 REQUIRED ${components})
endif()

if(NOT flags_before STREQUAL "${CMAKE_CXX_FLAGS} ${CMAKE_BUILD_TYPE}")
    message(FATAL_ERROR "scree changed its parent's flags or build type")
endif()
if(SCREE_BUILD_DEMO OR SCREE_BUILD_TESTS OR SCREE_BUILD_BENCH
   OR (SCREE_BUILD_LEVELS AND NOT LEVELS))
    message(FATAL_ERROR "scree builds parts that were not asked for")
endif()
get_target_property(type scree::scree TYPE)
if((SHARED AND NOT type STREQUAL "SHARED_LIBRARY")
   OR (NOT SHARED AND NOT type STREQUAL "STATIC_LIBRARY"))
    message(FATAL_ERROR "scree::scree is a ${type}")
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE scree::scree)
if(LEVELS)
    target_link_libraries(game PRIVATE scree::levels)
    target_compile_definitions(game PRIVATE WITH_LEVELS)
endif()

# Links nothing, so its command shows which flags do not come from scree.
file(CONFIGURE OUTPUT baseline.cpp CONTENT "")
add_library(baseline OBJECT "${PROJECT_BINARY_DIR}/baseline.cpp")

enable_testing()
add_test(NAME game COMMAND game)
if(WIN32 AND SHARED)
    add_custom_command(TARGET game POST_BUILD COMMAND_EXPAND_LISTS COMMAND
        ${CMAKE_COMMAND} -E copy $<TARGET_RUNTIME_DLLS:game> $<TARGET_FILE_DIR:game>)
endif()
