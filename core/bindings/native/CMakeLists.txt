# One platform's two libraries, each with the core and the C++ runtime inside: scree_native for the
# NuGet package, with the loaders, and scree_godot for the Godot add-on. The core is compiled once.
# SCREE_GENERATED is the generator's output folder. For Linux, SCREE_CORE is the static library.
cmake_minimum_required(VERSION 3.22)
project(scree_native LANGUAGES CXX)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/native")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/native")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include(../cmake/loaders.cmake)

# Makes `target` stand alone. On Linux the host may have loaded another C++ runtime, so only the
# names that match `exports` are visible. Dropping the rest of that runtime also drops its need for
# a recent C library.
function(scree_link_for_shipping target exports)
    target_link_options(${target} PRIVATE -s)
    if(WIN32)
        target_link_options(${target} PRIVATE -static)
    elseif(APPLE)
        target_link_options(${target} PRIVATE LINKER:-dead_strip)
    else()
        set(map "${PROJECT_BINARY_DIR}/${target}.map")
        file(CONFIGURE OUTPUT "${map}" CONTENT "{ global: ${exports}; local: *; };")
        target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
            "LINKER:--no-undefined,--gc-sections,--version-script=${map}")
    endif()
endfunction()

if(SCREE_CORE)
    add_library(scree SHARED)
    target_compile_features(scree PRIVATE cxx_std_20)
    target_link_libraries(scree PRIVATE
        -Wl,--whole-archive "${SCREE_CORE}" -Wl,--no-whole-archive -pthread)

    add_library(scree_static INTERFACE)
    target_include_directories(scree_static INTERFACE ../../include)
    target_link_libraries(scree_static INTERFACE "${SCREE_CORE}" -pthread)
    set(SCREE_GODOT_CORE scree_static)
else()
    # Exports are marked as the code is compiled, so no static library serves.
    set(BUILD_SHARED_LIBS ON)
    add_subdirectory(../../.. scree)
    set_property(TARGET scree PROPERTY VERSION)
    set_property(TARGET scree PROPERTY SOVERSION)
    set(SCREE_GODOT_CORE scree_core_objects)
endif()

scree_add_loaders(scree)
target_sources(scree PRIVATE "${SCREE_GENERATED}/layout64.cpp")
scree_link_for_shipping(scree scree_*)
# scree.dll would be the file of the managed Scree.dll.
set_target_properties(scree PROPERTIES OUTPUT_NAME scree_native
    INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON)
if(WIN32)
    set_target_properties(scree PROPERTIES PREFIX "")
endif()

if(APPLE)
    # Zig cannot link a bundle, which is CMake's kind of module.
    set(CMAKE_SHARED_MODULE_CREATE_CXX_FLAGS
        "${CMAKE_SHARED_LIBRARY_CREATE_CXX_FLAGS} -install_name @rpath/libscree_godot.dylib")
endif()
add_subdirectory(../godot godot)
scree_link_for_shipping(scree_godot scree_godot_init)
set_target_properties(scree_godot PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/godot")
