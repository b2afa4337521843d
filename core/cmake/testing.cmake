enable_testing()
enable_language(C)
find_package(GTest REQUIRED)

if(SCREE_BUILD_FUZZERS)
    if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        message(FATAL_ERROR "SCREE_BUILD_FUZZERS needs Clang, not ${CMAKE_CXX_COMPILER_ID}")
    endif()
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()

# scree_add_test(<name> SOURCES <file>... [LIBRARIES <target>...])
# A GoogleTest program, as one CTest entry: a process for each case would cost more than the cases.
function(scree_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    scree_set_language(${name})
    target_link_libraries(${name} PRIVATE scree::scree ${arg_LIBRARIES} GTest::gtest_main
        $<TARGET_NAME_IF_EXISTS:GTest::gmock>)
    # Tests take far longer to optimise than to run.
    target_compile_options(${name} PRIVATE
        $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-Og>)
    if(SCREE_BUILD_FUZZERS)
        # The library keeps every check. In the tests' own code these two only slow the build.
        target_compile_options(${name} PRIVATE -fno-sanitize=fuzzer-no-link,undefined)
    endif()
    # Most of a file's time goes on headers and their templates, so each folder is one unit.
    scree_build_as_one_unit(${name})
    set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS arg_SOURCES)
        cmake_path(GET source PARENT_PATH folder)
        string(MAKE_C_IDENTIFIER "in_${folder}" group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

# scree_add_fuzzer(<name> SOURCES <file>... [LIBRARIES <target>...] [CORPUS <folder>...])
# Under SCREE_BUILD_FUZZERS, a libFuzzer program and a short run of it with the label `fuzz`.
# The corpus folders are only read; new inputs go to the build folder.
function(scree_add_fuzzer name)
    if(NOT SCREE_BUILD_FUZZERS)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;CORPUS")
    add_executable(${name} ${arg_SOURCES})
    scree_set_language(${name})
    target_link_libraries(${name} PRIVATE scree::scree ${arg_LIBRARIES})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    set(found "${CMAKE_CURRENT_BINARY_DIR}/${name}-corpus")
    file(MAKE_DIRECTORY "${found}")
    add_test(NAME ${name} COMMAND ${name} -max_total_time=8 -seed=1 "${found}" ${arg_CORPUS})
    set_tests_properties(${name} PROPERTIES LABELS fuzz)
endfunction()

# scree_add_c_program(<name> <file> <library>) builds it as strict C99.
function(scree_add_c_program name source library)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    target_link_libraries(${name} PRIVATE ${library})
    if(NOT MSVC)
        target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic
            $<$<BOOL:${SCREE_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
endfunction()
