# The npm package's modules. SCREE_GENERATED is the generator's output folder.
cmake_minimum_required(VERSION 3.22)
project(scree_wasm LANGUAGES C CXX)
add_subdirectory(../../../.. scree)

# scree_add_module(<name> <source>...) makes <name>.wasm, as the target <name>_wasm.
function(scree_add_module name)
    add_executable(${name}_wasm ${ARGN} "${PROJECT_SOURCE_DIR}/new.cpp"
        "${SCREE_GENERATED}/layout32.cpp")
    scree_configure_target(${name}_wasm)
    set_target_properties(${name}_wasm PROPERTIES
        OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    target_include_directories(${name}_wasm PRIVATE "${scree_SOURCE_DIR}/core/levels/include")
    target_link_libraries(${name}_wasm PRIVATE scree::scree)
    # With the stack first, an overflow traps rather than overwrite data. Under 2 GiB, every address
    # reaches JavaScript as a positive number.
    target_link_options(${name}_wasm PRIVATE -mexec-model=reactor
        LINKER:--export=malloc,--export=free,--stack-first,-z,stack-size=1048576
        LINKER:--max-memory=2147418112 $<$<CONFIG:Release>:LINKER:--strip-all,--compress-relocations>)
endfunction()

scree_add_module(scree runtime.cpp "${SCREE_GENERATED}/exports.cpp")
if(SCREE_ZIG_LIBRARY)
    add_subdirectory(levels)
endif()
