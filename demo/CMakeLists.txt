# SFML accepts only a request for its own major version, and version 3 renamed its parts.
find_package(SFML 3 QUIET CONFIG COMPONENTS Graphics)
if(SFML_FOUND)
    set(sfml SFML::Graphics)
else()
    find_package(SFML 2.5 QUIET CONFIG COMPONENTS graphics)
    set(sfml sfml-graphics)
endif()
if(NOT SFML_FOUND)
    message(FATAL_ERROR "scree-demo needs SFML 2.5, 2.6 or 3. Install it, or set SCREE_BUILD_DEMO=OFF.")
endif()
message(STATUS "scree-demo uses SFML ${SFML_VERSION}")
find_package(CLI11 CONFIG REQUIRED)

# Everything but the window, so that the tests can play it.
add_library(scree_demo_game STATIC
    options.cpp session.cpp
    draw/agents.cpp draw/canvas.cpp draw/flow_field.cpp draw/items.cpp draw/overlay.cpp
    draw/terrain.cpp draw/view.cpp
    play/boss.cpp play/crates.cpp play/creatures.cpp play/doors.cpp play/enemies.cpp play/loot.cpp
    play/player.cpp play/survivor.cpp play/tools.cpp play/weapons.cpp
    stages/barrage.cpp stages/chunks.cpp stages/dungeon.cpp stages/endless.cpp stages/hills.cpp
    stages/level.cpp stages/methods.cpp stages/mine.cpp stages/plain_items.cpp stages/platforms.cpp
    stages/rooms.cpp stages/streaming.cpp stages/stress.cpp stages/underground.cpp)
target_include_directories(scree_demo_game PUBLIC .)
target_link_libraries(scree_demo_game PUBLIC scree::scree scree_references PRIVATE CLI11::CLI11)
scree_configure_target(scree_demo_game)
scree_build_as_one_unit(scree_demo_game)
# CLI11 takes longer to optimise than all the rest of the demo.
set_source_files_properties(options.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
if(TARGET scree::levels)
    target_link_libraries(scree_demo_game PRIVATE scree::levels)
    target_compile_definitions(scree_demo_game PUBLIC SCREE_DEMO_HAS_LEVELS)
endif()

add_executable(scree-demo main.cpp window.cpp)
target_link_libraries(scree-demo PRIVATE scree_demo_game ${sfml} ${CMAKE_DL_LIBS})
scree_configure_target(scree-demo)
