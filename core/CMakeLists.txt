include(sources.cmake)
include(cmake/kernels.cmake)
include(cmake/xsimd.cmake)
include(cmake/xxhash.cmake)
find_package(Threads REQUIRED)

# Link this instead of scree::scree to reach the internals, which a shared library hides.
add_library(scree_core_objects OBJECT ${SCREE_CORE_SOURCES})
foreach(isa IN LISTS SCREE_KERNEL_ISAS)
    scree_add_kernel(scree_core_objects ${isa})
endforeach()
scree_configure_library_code(scree_core_objects)
scree_build_as_one_unit(scree_core_objects)
if(NOT MSVC)
    # Packing a box's four integers into one vector stalls on store forwarding.
    target_compile_options(scree_core_objects PRIVATE -fno-tree-slp-vectorize)
endif()
target_compile_features(scree_core_objects PUBLIC cxx_std_20)
target_include_directories(scree_core_objects PUBLIC include src)
target_include_directories(scree_core_objects SYSTEM PRIVATE
    ${SCREE_XSIMD_INCLUDE_DIRS} "${SCREE_XXHASH_DIR}")
# xxHash's macros stay out of the other files.
set_source_files_properties(src/saving/checksum.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(scree_core_objects PUBLIC Threads::Threads)

add_library(scree $<TARGET_OBJECTS:scree_core_objects>)
scree_publish_library(scree scree)
target_link_libraries(scree PRIVATE Threads::Threads)
if(XCODE)
    # Xcode makes nothing of a target that has only objects.
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    target_sources(scree PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
endif()

if(BUILD_SHARED_LIBS)
    target_compile_definitions(scree_core_objects PUBLIC SCREE_SHARED SCREE_BUILDING)
    target_compile_definitions(scree PUBLIC SCREE_SHARED)
endif()
