#pragma once

#include <scenes/actors.hpp>
#include <scenes/ingredients.hpp>
#include <scree/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace scenes {

struct CavernDef {
    std::size_t count =
        100'000; ///< Of loot. The walkers are a tenth, and the cave is in proportion.
    std::optional<scree::Isa> isa{};
    int threads = 1;
    std::uint64_t seed = 1;
};

/// A whole platformer. Loot of six sizes bounces and slides, and walkers roam, over uneven slopes,
/// one-way floors, ponds, lifts and sensors. The player has a magnet, and floors are dug away.
class Cavern {
public:
    static constexpr scree::ItemKindDef loot_kind{
        .max_fall_speed = 900, .bounce = 0.5F, .friction = 0.9F};

    /// A block that was dug out with the slope on it, and the loot that it dropped.
    struct Dig {
        scree::Cell cell;
        scree::ItemDef drop;
    };

    /// What has happened so far.
    struct Score {
        std::size_t collected = 0;
        std::size_t sensed = 0; ///< Actors that entered a sensor.
    };

    /// What a renderer needs. It lasts until the next `draw`.
    struct Picture {
        std::span<const scree::Vec2> loot; ///< Centers.
        std::span<const scree::ItemKindId> kinds;
        std::span<const scree::Vec2> walkers; ///< Centers.
    };

    explicit Cavern(const CavernDef& def = {});

    /// Plays one frame: the game's own calls, the step, and its events.
    void advance();

    /// All the loot and walkers, `alpha` of the way through the last frame.
    [[nodiscard]] Picture draw(float alpha);

    [[nodiscard]] const scree::World& world() const { return world_; }
    [[nodiscard]] const Lifts& lifts() const { return lifts_; }
    [[nodiscard]] std::span<const scree::Box> sensors() const { return sensors_; }
    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] std::span<const scree::BodyId> walkers() const { return walkers_; }
    [[nodiscard]] const Score& score() const { return score_; }

    /// The last frame's. Nearly every frame has one, until few floors are left.
    [[nodiscard]] const std::optional<Dig>& last_dig() const { return last_dig_; }

private:
    std::optional<Dig> dig();

    Random random_;
    scree::World world_;
    Lifts lifts_;
    std::vector<scree::Box> sensors_;
    Player player_;
    std::vector<scree::BodyId> walkers_;
    scree::MagnetId magnet_;
    scree::ItemKindId drop_kind_;
    std::optional<Dig> last_dig_;
    Score score_;

    std::vector<scree::Vec2> drawn_loot_;
    std::vector<scree::ItemKindId> drawn_kinds_;
    std::vector<scree::Vec2> drawn_walkers_;
};

} // namespace scenes
