# A failed allocation reaches the C API as an exception, which ends there. So scree's code keeps
# them in a project that turns them off, unless SCREE_UNWIND is off or the toolchain has none.

include(CheckCXXSourceCompiles)

set(SCREE_UNWIND_FLAG "")
if(NOT SCREE_UNWIND OR EMSCRIPTEN) # Emscripten would need the flag on the user's link line too.
    return()
elseif(CMAKE_CXX_COMPILER_TARGET MATCHES "wasi")
    return() # Its libraries have none. The JavaScript package brings its own.
elseif(MSVC)
    set(SCREE_UNWIND_FLAG /EHsc)
    return()
endif()

function(scree_check_unwinding)
    set(CMAKE_REQUIRED_FLAGS -fexceptions)
    check_cxx_source_compiles("int main() { try { throw 1; } catch (...) {} }" SCREE_CAN_UNWIND)
endfunction()
scree_check_unwinding()
if(SCREE_CAN_UNWIND)
    set(SCREE_UNWIND_FLAG -fexceptions)
endif()
