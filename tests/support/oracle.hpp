#pragma once

// Collision by brute force in doubles. It shares no code with the engine.
//
// Each question takes a margin by which the box is grown. With a positive one, "no" is certain
// in spite of the engine's rounding; with a negative one, "yes" is.

#include <scree/scree.hpp>

#include <gtest/gtest.h>

#include <vector>

namespace scree::test {

struct Rect {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;
};

Rect rect_of(Box box);
Rect rect_around(Vec2 center, Vec2 size);

/// A box, less the side of a line where `nx * x + ny * y >= offset`.
struct Obstacle {
    Rect bounds{};
    bool one_way = false;
    double nx = 0;
    double ny = 0;
    double offset = 1;
    Vec2 stopped{0, 1}; ///< The way of going that a one-way obstacle stops.
};
using Obstacles = std::vector<Obstacle>;

Obstacle obstacle_of(const BodyDef& body);

/// Zero for a tile that is not one-way.
Vec2 way_stopped_by(Tile tile);

/// The tiles near the path of `rect`.
Obstacles tiles_near(const TileMap& map, Rect rect, Vec2 motion = {});

/// A margin that covers the lattice's rounding, and that of floats, anywhere on the map.
double margin_for(const TileMap& map);

/// One-way obstacles do not count.
bool is_inside(const Obstacles& obstacles, Rect rect, double margin);

/// Whether the side of `rect` that faces `direction` is within `margin` of a surface.
bool is_touching(const Obstacles& obstacles, Rect rect, Vec2 direction, double margin);

/// The fraction at which `rect` first enters an obstacle; 1 if it never does.
double first_entry(const Obstacles& obstacles, Rect rect, Vec2 motion, double margin);

/// Whether `fraction` (1 for no hit) is the first entry, within the margin.
testing::AssertionResult is_first_entry(double fraction, const Obstacles& obstacles, Rect rect,
                                        Vec2 motion, double margin);

} // namespace scree::test
