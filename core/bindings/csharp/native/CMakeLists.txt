# scree_native, the library in the NuGet package: scree and its loaders, with the C++ runtime inside.
# SCREE_GENERATED is the generator's output folder. For Linux, SCREE_CORE is the static library.
cmake_minimum_required(VERSION 3.22)
project(scree_native LANGUAGES CXX)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/native")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/native")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include(../../cmake/loaders.cmake)

if(SCREE_CORE)
    add_library(scree SHARED)
    target_compile_features(scree PRIVATE cxx_std_20)
    target_link_libraries(scree PRIVATE
        -Wl,--whole-archive "${SCREE_CORE}" -Wl,--no-whole-archive -pthread)
    # The host may have loaded another C++ runtime, so only the C API is visible. Dropping the rest
    # of that runtime also drops its need for a recent C library.
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: scree_*; local: *; };")
    target_link_options(scree PRIVATE -static-libstdc++ -static-libgcc
        "LINKER:--no-undefined,--gc-sections,--version-script=${PROJECT_BINARY_DIR}/exports.map")
else()
    # Exports are marked as the code is compiled, so no static library serves.
    set(BUILD_SHARED_LIBS ON)
    add_subdirectory(../../../.. scree)
    set_property(TARGET scree PROPERTY VERSION)
    set_property(TARGET scree PROPERTY SOVERSION)
    target_link_options(scree PRIVATE $<IF:$<BOOL:${WIN32}>,-static,LINKER:-dead_strip>)
endif()

scree_add_loaders(scree)
target_sources(scree PRIVATE "${SCREE_GENERATED}/layout64.cpp")
target_link_options(scree PRIVATE -s)
# scree.dll would be the file of the managed Scree.dll.
set_target_properties(scree PROPERTIES OUTPUT_NAME scree_native
    INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON)
if(WIN32)
    set_target_properties(scree PROPERTIES PREFIX "")
endif()
