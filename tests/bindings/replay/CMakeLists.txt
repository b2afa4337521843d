# The wide game, and its replay in C. .ci/bindings.sh replays it in JavaScript and C#.

# The functions that the replay must meet. Defaults are set by fields.hpp, and texts are left out.
set(header "${PROJECT_SOURCE_DIR}/core/include/scree/scree.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" declarations)
string(REGEX MATCHALL "SCREE_API (scree_status|void)[ \n]+[a-z0-9_]+" functions "${declarations}")
list(FILTER functions EXCLUDE REGEX "_init$")
list(TRANSFORM functions REPLACE ".*[ \n]scree_(.*)" "SCREE_FUNCTION(\\1)\n")
string(JOIN "" functions ${functions})
file(CONFIGURE OUTPUT c_functions.inc CONTENT "${functions}")

foreach(program wide_game replay_in_c)
    add_executable(${program} ${program}.cpp)
    scree_set_language(${program})
    target_include_directories(${program} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(${program} PRIVATE scree::scree nlohmann_json::nlohmann_json)
    # As in scree_add_test, these would cost more time to build than they save or find.
    target_compile_options(${program} PRIVATE
        $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-Og>
        $<$<BOOL:${SCREE_BUILD_FUZZERS}>:-fno-sanitize=fuzzer-no-link,undefined>)
    add_test(NAME bindings.${program} COMMAND ${program} wide_game.jsonl)
endforeach()
set_tests_properties(bindings.wide_game PROPERTIES FIXTURES_SETUP recording)
set_tests_properties(bindings.replay_in_c PROPERTIES FIXTURES_REQUIRED recording)
