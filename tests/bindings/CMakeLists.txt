# The C API's tests. Those of JavaScript and C# need their packages, and are run by .ci/bindings.sh.

scree_add_test(scree-c-tests SOURCES c_api_test.cpp call_sequence.cpp ../memory/heap.cpp
    LIBRARIES scree_test_support)
scree_add_fuzzer(scree-c-fuzzer SOURCES c_api_fuzzer.cpp call_sequence.cpp ../memory/heap.cpp
    LIBRARIES scree_test_support)

if(SCREE_BUILD_LEVELS)
    add_subdirectory(replay) # It shares their JSON library.
    scree_add_c_program(levels_c c/levels.c scree::levels)
    scree_add_c_program(level_report levels/report.c scree::levels) # For .ci/levels.sh.
    add_test(NAME bindings.levels COMMAND levels_c "${CMAKE_CURRENT_SOURCE_DIR}/c")
endif()
