set(sources agents_test.cpp games_test.cpp play_test.cpp)
# These start the program through a POSIX shell.
if(UNIX)
    list(APPEND sources program_test.cpp)
endif()
scree_add_test(demo_tests SOURCES ${sources} LIBRARIES scree_demo_game)
target_compile_definitions(demo_tests PRIVATE SCREE_DEMO_PROGRAM="$<TARGET_FILE:scree-demo>")
add_dependencies(demo_tests scree-demo)

# The cases that start an X server are a test of their own. The other test leaves them out of
# whatever the caller's GTEST_FILTER picks.
if(UNIX)
    set(window_cases "DemoProgram.*Window*:DemoProgram.*RealKeys*")
    add_test(NAME demo_window COMMAND demo_tests --gtest_brief=1 --gtest_filter=${window_cases})
    set_tests_properties(demo_window PROPERTIES LABELS window)
    set_tests_properties(demo_tests PROPERTIES
        ENVIRONMENT_MODIFICATION "GTEST_FILTER=string_append:-${window_cases}")
endif()
