# This folder is also a project of its own, with scree as its subproject. That way it builds with
# any toolchain and any parent's flags, and without GoogleTest.
if(NOT TARGET scree::scree)
    cmake_minimum_required(VERSION 3.22)
    project(scree_determinism LANGUAGES C CXX)
    add_subdirectory(../.. scree)
    enable_testing()
endif()

add_executable(scripted_game game.cpp main.cpp)
scree_configure_target(scripted_game)
target_link_libraries(scripted_game PRIVATE scree::scree)
add_test(NAME determinism.scripted_game COMMAND scripted_game)
set_tests_properties(determinism.scripted_game PROPERTIES COST 50) # The slowest start first.

add_executable(bad_input bad_input.cpp)
scree_configure_target(bad_input)
target_link_libraries(bad_input PRIVATE scree::scree)
add_test(NAME determinism.bad_input COMMAND bad_input)

add_executable(survival ../bindings/c/survival.c)
target_link_libraries(survival PRIVATE scree::scree)
add_test(NAME bindings.survival COMMAND survival)
