# Each example checks its own outcome, and exits with 0 when it is right.
function(scree_add_example name)
    add_executable(example_${name} ${name}.cpp)
    scree_configure_target(example_${name})
    target_link_libraries(example_${name} PRIVATE scree::scree)
    add_test(NAME example.${name} COMMAND example_${name} ${ARGN})
endfunction()

scree_add_example(hello)
scree_add_example(mining)
scree_add_example(drawing)
scree_add_example(platformer)
scree_add_example(top_down)
scree_add_example(crates)
scree_add_example(survivors)
scree_add_example(walkers)
scree_add_example(pond)
scree_add_example(hopper)
scree_add_example(streaming)
scree_add_example(stacks)
scree_add_example(rollback)
scree_add_example(gem_cave dddddddw..ddd.aaaas.s.aaaaa)

find_package(box2d 3.1 CONFIG QUIET)
if(box2d_FOUND)
    scree_add_example(with_box2d)
    target_link_libraries(example_with_box2d PRIVATE box2d::box2d)
endif()

scree_add_c_program(example_hello_c hello.c scree::scree)
add_test(NAME example.hello_c COMMAND example_hello_c)

add_test(NAME example.quoted_in_docs COMMAND ${CMAKE_COMMAND} "-DSOURCE=${PROJECT_SOURCE_DIR}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/check_quotes.cmake")
