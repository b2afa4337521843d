# levels.wasm, for `scree/levels`. SCREE_ZIG_LIBRARY is Zig's lib folder.

# The loaders catch exceptions by type, which Debian's libraries for WASI were built without.
set(abi "${SCREE_ZIG_LIBRARY}/libcxxabi")
set(unwind "${SCREE_ZIG_LIBRARY}/libunwind")
add_library(exceptions OBJECT "${unwind}/src/Unwind-wasm.c" "${abi}/src/cxa_exception.cpp"
    "${abi}/src/cxa_personality.cpp")
target_compile_features(exceptions PRIVATE cxx_std_20)
target_compile_definitions(exceptions PRIVATE
    __WASM_EXCEPTIONS__ _LIBCXXABI_BUILDING_LIBRARY _LIBCPP_BUILDING_LIBRARY
    _LIBCXXABI_HAS_NO_THREADS _LIBUNWIND_HIDE_SYMBOLS)
target_compile_options(exceptions PRIVATE -w -fdeclspec -fwasm-exceptions
    $<$<COMPILE_LANGUAGE:CXX>:-frtti>)
target_include_directories(exceptions PRIVATE
    "${abi}/include" "${unwind}/include" "${SCREE_ZIG_LIBRARY}/libcxx/src")

# A download counts for more here than speed does.
add_compile_options(-Os $<$<COMPILE_LANGUAGE:CXX>:-frtti>)
include(../../../cmake/loaders.cmake)
target_compile_definitions(scree_loader_libraries PRIVATE
    DYNAMIC_CRC_TABLE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)

scree_add_module(levels no_system.cpp "${SCREE_GENERATED}/level_exports.cpp")
scree_add_loaders(levels_wasm disk.cpp)
target_link_libraries(levels_wasm PRIVATE exceptions)
