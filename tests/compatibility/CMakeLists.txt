# Frozen: what a project written against release 0.1 may rely on. A failure here means that a change
# breaks such projects, so mend the change. Never edit these files to make it pass. A later release
# guards its own additions in files of its own.

add_executable(release_0_1 main.cpp bodies.cpp geometry.cpp items.cpp tiles.cpp world.cpp)
scree_configure_target(release_0_1)
target_link_libraries(release_0_1 PRIVATE scree::scree)
if(SCREE_BUILD_LEVELS)
    target_sources(release_0_1 PRIVATE levels.cpp)
    target_link_libraries(release_0_1 PRIVATE scree::levels)
    target_compile_definitions(release_0_1 PRIVATE
        LEVEL_FILES="${CMAKE_CURRENT_SOURCE_DIR}/../levels/fixtures")
endif()
add_test(NAME compatibility.program COMMAND release_0_1)

add_test(NAME compatibility.cmake COMMAND ${CMAKE_COMMAND}
    "-DSOURCE=${PROJECT_SOURCE_DIR}"
    "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/names"
    "-DGENERATOR=${CMAKE_GENERATOR}"
    "-DCOMPILER=${CMAKE_CXX_COMPILER}"
    "-DPREFIX_PATH=${CMAKE_PREFIX_PATH}"
    "-DTOOLCHAIN=${CMAKE_TOOLCHAIN_FILE}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/names.cmake")
set_tests_properties(compatibility.cmake PROPERTIES LABELS packaging)

# These need libraries that a bare configuration may lack, so this build answers for them.
if(SCREE_BUILD_BENCH AND NOT TARGET scree-bench)
    message(SEND_ERROR "SCREE_BUILD_BENCH must give the target scree-bench")
endif()
if(SCREE_BUILD_DEMO)
    set(demo scree-demo --headless --steps 2 --items 10)
    add_test(NAME compatibility.demo_flags COMMAND ${demo} --scene rain --isa scalar --threads 2
        --seed 3 --size 320x200 --debug --screenshot shot.bmp)
    if(SCREE_BUILD_LEVELS)
        set(files "${CMAKE_CURRENT_SOURCE_DIR}/../levels/fixtures")
        add_test(NAME compatibility.demo_level_flags COMMAND ${demo} --level "${files}/world.ldtk"
            --layer Collisions --level-name Above/Start --csv-empty 0)
    endif()
endif()
