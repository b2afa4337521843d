# scree_native, the library in the NuGet package: scree with the C++ runtime inside it.
# SCREE_GENERATED is the generator's output folder.
cmake_minimum_required(VERSION 3.22)
project(scree_native LANGUAGES CXX)

set(BUILD_SHARED_LIBS ON)
set(CMAKE_PLATFORM_NO_VERSIONED_SONAME ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/native")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/native")
add_subdirectory(../../../.. scree)

target_sources(scree PRIVATE "${SCREE_GENERATED}/layout64.cpp")
# On Windows, scree.dll would be the file of the managed Scree.dll.
set_target_properties(scree PROPERTIES OUTPUT_NAME scree_native)
if(WIN32)
    set_target_properties(scree PROPERTIES PREFIX "")
    target_link_options(scree PRIVATE -s -static)
else()
    # The host may have loaded another C++ runtime, so only the C API is visible. Dropping the rest
    # of that runtime also drops its need for a recent C library.
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: scree_*; local: *; };")
    target_link_options(scree PRIVATE -s -static-libstdc++ -static-libgcc
        "LINKER:--gc-sections,--version-script=${PROJECT_BINARY_DIR}/exports.map")
endif()
