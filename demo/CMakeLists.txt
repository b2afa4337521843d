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

# Everything but the window, so that the tests can play it.
add_library(scree_demo_game STATIC
    options.cpp session.cpp
    draw/canvas.cpp draw/overlay.cpp draw/terrain.cpp draw/view.cpp
    play/loot.cpp play/player.cpp
    stages/hills.cpp stages/level.cpp stages/methods.cpp stages/mine.cpp stages/platforms.cpp
    stages/stress.cpp)
target_include_directories(scree_demo_game PUBLIC .)
target_link_libraries(scree_demo_game PUBLIC scree::scree scree_scenes)
scree_configure_target(scree_demo_game)
if(TARGET scree::levels)
    target_link_libraries(scree_demo_game PRIVATE scree::levels)
    target_compile_definitions(scree_demo_game PUBLIC SCREE_DEMO_HAS_LEVELS)
endif()

add_executable(scree-demo main.cpp window.cpp)
target_link_libraries(scree-demo PRIVATE scree_demo_game ${sfml} ${CMAKE_DL_LIBS})
scree_configure_target(scree-demo)
