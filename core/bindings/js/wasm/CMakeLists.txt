# scree.wasm, for the npm package. SCREE_GENERATED is the generator's output folder.
cmake_minimum_required(VERSION 3.22)
project(scree_wasm LANGUAGES CXX)
add_subdirectory(../../../.. scree)

add_executable(scree_wasm runtime.cpp "${SCREE_GENERATED}/exports.cpp"
    "${SCREE_GENERATED}/layout32.cpp")
scree_configure_target(scree_wasm)
set_target_properties(scree_wasm PROPERTIES OUTPUT_NAME scree SUFFIX .wasm)
target_link_libraries(scree_wasm PRIVATE scree::scree)
# With the stack first, an overflow traps rather than overwrite data. Under 2 GiB, every address
# reaches JavaScript as a positive number.
target_link_options(scree_wasm PRIVATE -mexec-model=reactor
    LINKER:--export=malloc,--export=free,--stack-first,-z,stack-size=1048576
    LINKER:--max-memory=2147418112 $<$<CONFIG:Release>:LINKER:--strip-all>)
