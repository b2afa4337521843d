include(sources.cmake)
include(cmake/kernels.cmake)
include(cmake/unwinding.cmake)
include(cmake/xxhash.cmake)
# WebAssembly has no threads, and its lanes need no xsimd.
if(NOT CMAKE_CXX_COMPILER_TARGET MATCHES "wasi")
    include(cmake/xsimd.cmake)
    find_package(Threads REQUIRED)
endif()

# A part of the library, which sees the private headers.
function(scree_add_objects target)
    add_library(${target} OBJECT ${ARGN})
    scree_configure_library_code(${target})
    scree_build_as_one_unit(${target})
    target_compile_options(${target} PRIVATE ${SCREE_UNWIND_FLAG})
    if(NOT MSVC)
        # Packing a box's four integers into one vector stalls on store forwarding.
        target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
    endif()
    # GCC would note that its version 4.5 passed over-aligned structs in another way.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC include src)
    target_link_libraries(${target} PUBLIC $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
    if(BUILD_SHARED_LIBS)
        target_compile_definitions(${target} PUBLIC SCREE_SHARED SCREE_BUILDING)
    endif()
    target_sources(scree PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# Compiles each folder of src/ as one unit, so that several cores can share the work and an edit
# rebuilds only a part. Folders with hot calls between them share a unit, where those are inlined.
function(scree_build_by_folder target)
    set(unit_of_kernels base)
    set(unit_of_saving base)
    set(unit_of_space base)
    set(unit_of_tiles base)
    set(unit_of_collision bodies)

    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        set(unit world)
        if(source MATCHES "^src/([^/]+)/")
            set(unit ${CMAKE_MATCH_1})
        endif()
        if(DEFINED unit_of_${unit})
            set(unit ${unit_of_${unit}})
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
endfunction()

add_library(scree src/base/raise_error.cpp)
scree_publish_library(scree scree)
target_include_directories(scree PRIVATE src)
if(TARGET Threads::Threads)
    target_link_libraries(scree PRIVATE Threads::Threads)
endif()
if(BUILD_SHARED_LIBS)
    target_compile_definitions(scree PUBLIC SCREE_SHARED PRIVATE SCREE_BUILDING)
endif()

# Link this instead of scree::scree to reach the internals, which a shared library hides.
scree_add_objects(scree_core_objects ${SCREE_CORE_SOURCES})
scree_build_by_folder(scree_core_objects ${SCREE_CORE_SOURCES})
target_sources(scree_core_objects INTERFACE src/base/raise_error.cpp)
foreach(isa IN LISTS SCREE_KERNEL_ISAS)
    scree_add_kernel(scree_core_objects ${isa})
endforeach()
target_include_directories(scree_core_objects SYSTEM PRIVATE
    ${SCREE_XSIMD_INCLUDE_DIRS} "${SCREE_XXHASH_DIR}")
# xxHash's macros stay out of the other files.
set_source_files_properties(src/saving/checksum.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Apart, so that a static link leaves it out of a program that does not call it.
scree_add_objects(scree_c_objects ${SCREE_C_SOURCES})
