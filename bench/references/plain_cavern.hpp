#pragma once

// `cavern` as a good programmer would write it without an engine. It calls scree only to copy the
// start of the game. It probes points in place of sweeping boxes, and has no ids.

#include "references/plain_level.hpp"

#include <scenes/cavern.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace bench::reference {

/// What a frame does to a velocity.
struct Medium {
    float pull;
    float keep;
    float pace; ///< The share of its speed that a walker makes.
};

/// Air, and water, in which things weigh half and have a drag of 3.
inline constexpr std::array<Medium, 2> media{
    {{scenes::gravity * scenes::dt, 1, 1}, {scenes::gravity * scenes::dt / 2, 0.9512F, 0.7692F}}};

struct Lift {
    enum class Touch { none, top, bottom, side };

    scree::Box box;
    scree::Vec2 motion; ///< In this frame.

    /// Carries a box that came from the corner `from`, or pushes it out.
    Touch meet(scree::Box& mover, scree::Vec2 from) const;
};

/// What the loot and the walkers move in.
struct Level {
    explicit Level(const scenes::Cavern& start);

    void dig(scree::Cell cell);

    /// The bits of a cell in `hints`.
    enum : std::uint8_t { wet = 1, filled = 2, lift_passes = 4 };

    ShapedGrid tiles;
    int width;
    Array<std::uint8_t> hints; ///< All that loot in open air needs to know, a byte for each cell.
    std::vector<Lift> lifts;
    std::vector<scree::Box> sensors;
    BlockGrid lifts_for_loot;
    BlockGrid lifts_for_walkers;
    BlockGrid sensors_for_walkers;
};

class PlainLoot {
public:
    explicit PlainLoot(const scree::World& world);

    void add(const scree::ItemDef& item, float size);

    /// Wakes the sleepers near `dug`. Returns how many the magnet collected.
    std::size_t step(const Level& level, scree::Vec2 magnet, scree::Vec2 dug);

    [[nodiscard]] std::span<const scree::Vec2> draw(float alpha);
    [[nodiscard]] std::span<const scree::ItemKindId> kinds() const { return kinds_; }

private:
    struct Motion {
        scree::Vec2 velocity;
        float half_size;
        std::uint16_t medium = 0; ///< 1 in water.
        bool chasing = false;
        std::uint8_t still_frames = 0; ///< It sleeps after a few.
    };

    static bool fly(const std::uint8_t* hints, int width, scree::Vec2 from, Motion& motion,
                    scree::Vec2& end);
    static scree::Vec2 collide(const Level& level, scree::Vec2 from, Motion& motion);
    static scree::Vec2 meet_tiles(const ShapedGrid& tiles, scree::Vec2 from, Motion& motion);
    void remove(std::size_t index);

    Array<scree::Vec2> centers_;
    Array<scree::Vec2> previous_;
    Array<Motion> motions_;
    Array<scree::ItemKindId> kinds_;
    Array<scree::Vec2> drawn_;
    Array<std::uint32_t> blocked_;
    std::vector<std::size_t> collected_;
};

class PlainCavern {
public:
    /// From a game that has not begun.
    explicit PlainCavern(const scenes::Cavern& start);

    void advance(const std::optional<scenes::Cavern::Dig>& dig);
    [[nodiscard]] scenes::Cavern::Picture draw(float alpha);
    [[nodiscard]] const scenes::Cavern::Score& score() const { return score_; }

private:
    struct Walker {
        scree::Vec2 corner;
        scree::Vec2 velocity;
        scree::Vec2 previous = corner;
        int sensor = -1; ///< The one that it is in.
        bool standing = false;
    };

    void walk(Walker& walker, bool wades) const;
    void sense(Walker& walker);

    Level level_;
    PlainLoot loot_;
    Walker player_;
    Array<Walker> walkers_;
    Array<scree::Vec2> drawn_walkers_;
    int frame_ = 0;
    scenes::Cavern::Score score_;
};

} // namespace bench::reference
