# The C API's tests. Those of JavaScript and C# need their packages, and are run by .ci/bindings.sh.

scree_add_test(scree-c-tests SOURCES c_api_test.cpp call_sequence.cpp ../memory/heap.cpp
    LIBRARIES scree_test_support)
scree_add_fuzzer(scree-c-fuzzer SOURCES c_api_fuzzer.cpp call_sequence.cpp ../memory/heap.cpp
    LIBRARIES scree_test_support)

add_executable(wide_game wide_game.cpp)
scree_set_language(wide_game)
target_link_libraries(wide_game PRIVATE scree::scree)
scree_add_c_program(wide_game_c c/wide_game.c scree::scree)
add_test(NAME bindings.wide_game COMMAND ${CMAKE_COMMAND} -DFIRST=$<TARGET_FILE:wide_game>
    -DSECOND=$<TARGET_FILE:wide_game_c> -P "${CMAKE_CURRENT_SOURCE_DIR}/same_output.cmake")

if(SCREE_BUILD_LEVELS)
    scree_add_c_program(levels_c c/levels.c scree::levels)
    add_test(NAME bindings.levels COMMAND levels_c "${CMAKE_CURRENT_SOURCE_DIR}/c")
endif()
