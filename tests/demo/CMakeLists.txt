set(sources games_test.cpp play_test.cpp)
# These start the program through a POSIX shell.
if(UNIX)
    list(APPEND sources program_test.cpp)
endif()
scree_add_test(demo_tests SOURCES ${sources} LIBRARIES scree_demo_game)
target_compile_definitions(demo_tests PRIVATE SCREE_DEMO_PROGRAM="$<TARGET_FILE:scree-demo>")
add_dependencies(demo_tests scree-demo)
