# The level loaders for the packages, which carry their libraries inside them. No system has those
# built for every platform, so they come from SCREE_LIBRARIES, which libraries.sh lays out.

enable_language(C)
cmake_path(SET core NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../")
include("${core}cmake/targets.cmake")
include("${core}cmake/ccache.cmake")
set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})

set(zstd "${SCREE_LIBRARIES}/libzstd/lib")
set(zlib adler32 crc32 inffast inflate inftrees zutil)
list(TRANSFORM zlib REPLACE ".+" "${SCREE_LIBRARIES}/zlib/\\0.c")
file(GLOB zstd_sources "${zstd}/common/*.c" "${zstd}/decompress/*.c")
add_library(scree_loader_libraries STATIC
    "${SCREE_LIBRARIES}/pugixml/src/pugixml.cpp" ${zlib} ${zstd_sources})
set_target_properties(scree_loader_libraries PROPERTIES
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(scree_loader_libraries
    PUBLIC PUGIXML_NO_XPATH PUGIXML_NO_STL
    PRIVATE NO_GZCOMPRESS ZSTD_DISABLE_ASM ZSTD_TRACE=0 ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBILITY=)
# With fdopen undefined, zlib 1.2 takes macOS for the classic Mac OS.
target_compile_options(scree_loader_libraries PRIVATE -w $<$<PLATFORM_ID:Darwin>:-Dfdopen=fdopen>)
target_include_directories(scree_loader_libraries SYSTEM PUBLIC "${SCREE_LIBRARIES}/include"
    "${SCREE_LIBRARIES}/pugixml/src" "${SCREE_LIBRARIES}/zlib" "${zstd}")

# scree_add_loaders(<target> [<file of core/levels/src to leave out>])
function(scree_add_loaders target)
    file(GLOB sources CONFIGURE_DEPENDS "${core}levels/src/*.cpp")
    list(REMOVE_ITEM sources "${core}levels/src/${ARGN}")
    add_library(scree_loaders OBJECT ${sources} "${core}bindings/c/levels.cpp")
    scree_configure_library_code(scree_loaders)
    scree_build_as_one_unit(scree_loaders)
    set_source_files_properties("${core}bindings/c/levels.cpp" PROPERTIES
        INCLUDE_DIRECTORIES "${core}src" SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(scree_loaders
        PUBLIC "${core}include" "${core}levels/include" "${core}levels/src")
    if(BUILD_SHARED_LIBS)
        target_compile_definitions(scree_loaders
            PRIVATE SCREE_SHARED SCREE_BUILDING scree_levels_EXPORTS)
    endif()
    target_link_libraries(scree_loaders PUBLIC scree_loader_libraries)
    target_link_libraries(${target} PRIVATE scree_loaders)
endfunction()
