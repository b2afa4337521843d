# The flags of each instruction set's kernel file.

include(CheckCXXCompilerFlag)
include(CheckCXXSourceCompiles)

check_cxx_source_compiles([[
    #if !defined(__x86_64__) && !(defined(_M_X64) && !defined(_M_ARM64EC))
    #error
    #endif
    int main() {}]] SCREE_TARGET_IS_X86_64)
if(MINGW AND SCREE_TARGET_IS_X86_64 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move SCREE_HAS_UNALIGNED_VECTOR_MOVE)
    if(NOT SCREE_HAS_UNALIGNED_VECTOR_MOVE)
        message(FATAL_ERROR "scree needs binutils 2.38 or later with MinGW's GCC")
    endif()
endif()

function(scree_scalar_flags result)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        set(${result} -fno-tree-vectorize PARENT_SCOPE)
    elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
        set(flags -fno-vectorize -fno-slp-vectorize)
        if(MSVC)
            list(TRANSFORM flags PREPEND /clang:)
        endif()
        set(${result} ${flags} PARENT_SCOPE)
    endif()
endfunction()

function(scree_avx_flags result isa)
    set(flags -mavx2 -mbmi -mbmi2 -mpopcnt)
    if(isa STREQUAL "avx512")
        list(APPEND flags -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
    endif()

    if(APPLE AND CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND (XCODE OR NOT SCREE_TARGET_IS_X86_64))
        # The build may be universal, where Clang compiles the file for both CPUs with one command.
        list(TRANSFORM flags PREPEND "-Xarch_x86_64;")
        list(APPEND flags -Wno-unused-command-line-argument)
    elseif(NOT SCREE_TARGET_IS_X86_64)
        set(flags "")
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
        string(TOUPPER ${isa} name)
        set(flags /arch:${name})
    elseif(SCREE_HAS_UNALIGNED_VECTOR_MOVE)
        # On Windows GCC spills wide registers as if the stack were aligned for them. It is not.
        list(APPEND flags -Wa,-muse-unaligned-vector-move)
    endif()
    set(${result} ${flags} PARENT_SCOPE)
endfunction()

# Adds src/kernels/isa/<isa>.cpp to `target`.
function(scree_add_kernel target isa)
    set(flags "")
    if(isa STREQUAL "scalar")
        scree_scalar_flags(flags)
    elseif(isa MATCHES "^avx")
        scree_avx_flags(flags ${isa})
    endif()
    # Link-time optimisation could move wide instructions into code that any CPU runs.
    list(APPEND flags $<IF:$<CXX_COMPILER_ID:MSVC>,/GL-,-fno-lto>)

    set(source src/kernels/isa/${isa}.cpp)
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES
        COMPILE_OPTIONS "${flags}" SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
