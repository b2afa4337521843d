#pragma once

#include "session.hpp"

#include <string>
#include <vector>

namespace demo {

inline void play(Session& session, int steps) {
    for (int step = 0; step < steps; ++step) {
        session.step();
    }
}

inline void type(Session& session, const char* keys) {
    session.control({.typed = keys});
}

/// Pressed and released between two steps.
inline void tap(Session& session, Button button, Vec2 pointer = {}) {
    Controls controls{.pointer = session.camera(1).to_screen(pointer)};
    controls.pressed.set(button);
    session.control(controls);
    session.step();
}

inline void hold(Session& session, Button button, int steps) {
    Controls controls;
    controls.pressed.set(button);
    controls.held.set(button);
    session.control(controls);
    play(session, steps);
    session.control({});
}

inline std::vector<Box> boxes_on(const scree::World& world, scree::Layers layers) {
    std::vector<Box> boxes;
    world.for_each_body(world.extent(),
                        [&](scree::BodyId id) { boxes.push_back(world.body(id).value().box); },
                        {.layers = layers});
    return boxes;
}

inline std::vector<Box> players(const scree::World& world) {
    return boxes_on(world, player_layer);
}

/// The number on that line of the report.
inline int reported(const Session& session, const std::string& name) {
    std::string text = session.report();
    std::erase(text, ',');
    return std::stoi(text.substr(text.find('\n' + name + ": ") + name.size() + 3));
}

} // namespace demo
