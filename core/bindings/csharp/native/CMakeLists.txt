# scree_native, the library in the NuGet package: scree with the C++ runtime inside it.
# SCREE_GENERATED is the generator's output folder. For Linux, SCREE_CORE is the static library.
cmake_minimum_required(VERSION 3.22)
project(scree_native LANGUAGES CXX)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/native")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/native")

if(WIN32)
    # A DLL's exports are marked as it is compiled, so no static library serves.
    set(BUILD_SHARED_LIBS ON)
    add_subdirectory(../../../.. scree)
    target_sources(scree PRIVATE "${SCREE_GENERATED}/layout64.cpp")
    # scree.dll would be the file of the managed Scree.dll.
    set_target_properties(scree PROPERTIES OUTPUT_NAME scree_native PREFIX "")
    target_link_options(scree PRIVATE -s -static)
else()
    add_library(scree_native SHARED "${SCREE_GENERATED}/layout64.cpp")
    target_compile_features(scree_native PRIVATE cxx_std_20)
    target_include_directories(scree_native PRIVATE ../../../include)
    target_link_libraries(scree_native PRIVATE
        -Wl,--whole-archive "${SCREE_CORE}" -Wl,--no-whole-archive -pthread)
    # The host may have loaded another C++ runtime, so only the C API is visible. Dropping the rest
    # of that runtime also drops its need for a recent C library.
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: scree_*; local: *; };")
    target_link_options(scree_native PRIVATE -s -static-libstdc++ -static-libgcc
        "LINKER:--no-undefined,--gc-sections,--version-script=${PROJECT_BINARY_DIR}/exports.map")
endif()
