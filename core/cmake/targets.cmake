# How scree's own targets are compiled. Every flag is private, so none reaches a user's code.

# C++20, and arithmetic that rounds as it is written, even under a parent project's -ffast-math.
function(scree_set_language target)
    target_compile_features(${target} PRIVATE cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF UNITY_BUILD OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /fp:precise /permissive- /utf-8
            $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
        # Before Visual Studio 2022, /fp:precise may fuse, and only a pragma turns that off.
        if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC" AND MSVC_VERSION LESS 1930)
            target_compile_options(${target} PRIVATE
                "/FI${CMAKE_CURRENT_FUNCTION_LIST_DIR}/no_contraction.h")
        endif()
    else()
        # Clang's -fno-fast-math warns unless contraction is off before it, and may turn it on.
        target_compile_options(${target} PRIVATE
            "SHELL:-ffp-contract=off -fno-fast-math -ffp-contract=off -fno-math-errno")
    endif()
    # GCC 12 wrongly warns of an overlapping copy in "text" + std::string.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# For all source but the tests': the language settings and strict warnings.
function(scree_configure_target target)
    scree_set_language(${target})
    set(fatal $<BOOL:${SCREE_WARNINGS_AS_ERRORS}>)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 $<${fatal}:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast
            -Wdouble-promotion $<${fatal}:-Werror>)
    endif()
endfunction()

# For a library's code, which may end up in a shared library: scree's own, or a user's plug-in.
function(scree_configure_library_code target)
    scree_configure_target(${target})
    if(BUILD_SHARED_LIBS OR NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    if(BUILD_SHARED_LIBS)
        set_target_properties(${target} PROPERTIES
            CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    endif()
    # Otherwise GCC does not inline an exported function in position-independent code.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# As one unit a library builds in a fraction of the time, and calls are inlined across its files.
function(scree_build_as_one_unit target)
    if(CMAKE_UNITY_BUILD OR NOT DEFINED CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()
    if(MSVC OR MINGW)
        # Unoptimised, that one unit has more sections than a plain Windows object holds.
        target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/bigobj,-Wa$<COMMA>-mbig-obj>)
    endif()
endfunction()

# Offers `target` to users as scree::<name>, with the headers in the calling folder's include/.
function(scree_publish_library target name)
    scree_configure_library_code(${target})
    add_library(scree::${name} ALIAS ${target})
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name}
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(NOT SCREE_INSTALL)
        return()
    endif()

    # A shared scree::levels finds the core beside itself, wherever the install is moved.
    set_property(TARGET ${target} APPEND PROPERTY
        INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
    install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY include/ TYPE INCLUDE)
    install(EXPORT ${target} NAMESPACE scree:: FILE ${name}-targets.cmake
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/scree)
endfunction()
