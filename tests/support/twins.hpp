#pragma once

#include "support/checks.hpp"

#include <concepts>
#include <type_traits>

namespace scree::test {

/// Among plain tiles, moves and items take short cuts. Near a body they cannot. So a case is played
/// twice: as it is in `plain`, and in `general` inside a veil, which is a one-way body that stops
/// nothing more. `plain` also runs on any one of the instruction sets.
class Twins {
public:
    static constexpr CellRect bounds{{-21, 7}, 70, 60};

    enum class Land { slabs, rubble, hills };

    /// `gravity` is in tiles a second squared.
    Twins(Random& random, Land land, Vec2 gravity = {0, 60});

    /// For actors: reaches far past the map, so only `general` is that wide for items.
    void veil_everything();

    /// For items: lies within the map, with its top inside a solid first row. So `plain` needs no
    /// body to have the same extent.
    void veil_under_roof();

    /// For items: reaches past the map, and high into its sky. Both worlds get the veil's top edge
    /// and a speck at its foot, which give them the same extent.
    void veil_under_sky();

    /// Makes a call on both worlds, which must return the same.
    template <std::invocable<World&> Call> auto both(Call call) {
        if constexpr (std::is_void_v<std::invoke_result_t<Call, World&>>) {
            call(plain);
            call(general);
        } else {
            auto result = call(plain);
            EXPECT_TRUE(result == call(general));
            return result;
        }
    }

    [[nodiscard]] Vec2 in_units(Vec2 tiles) const { return {tiles.x * tile.x, tiles.y * tile.y}; }

    /// `low` and `high` are in tiles. Often in quarters, with which edges meet and times tie.
    Vec2 length(Random& random, Vec2 low, Vec2 high) const;

    /// At least `inset` tiles inside the map. By default it may be just outside.
    Vec2 place(Random& random, float inset = -2) const;

    /// Short or long, and often along an axis.
    Vec2 motion(Random& random) const;

    Vec2 tile;
    World plain;
    World general;
};

} // namespace scree::test
