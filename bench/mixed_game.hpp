#pragma once

#include "mixes.hpp"

#include <scenes/actors.hpp>
#include <scenes/horde.hpp>
#include <scenes/ingredients.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace bench {

/// One kind of mover in the cave, with any ingredients. A smaller count gets a smaller cave.
class MixedGame {
public:
    /// Sums over all the frames so far.
    struct Totals {
        std::size_t awake = 0;
        std::size_t hits = 0;
        std::size_t sensed = 0; ///< Actors that entered a sensor.
        std::size_t found = 0;  ///< By the queries.
    };

    MixedGame(const MoverScene& scene, std::size_t count, unsigned ingredients, scree::Isa isa);

    /// Plays one frame: the game's own calls, the step, and then its events and queries.
    void advance();

    [[nodiscard]] bool has(Ingredient ingredient) const { return (ingredients_ & ingredient) != 0; }
    [[nodiscard]] const scree::World& world() const { return world_; }
    [[nodiscard]] const scenes::Lifts& lifts() const { return lifts_; }
    [[nodiscard]] const std::optional<scenes::Player>& player() const { return player_; }
    [[nodiscard]] const Totals& totals() const { return totals_; }

    /// Where the loot, walkers, enemies or shots are now.
    [[nodiscard]] std::vector<scree::Box> movers() const;

private:
    void add_movers(std::size_t count);
    void query_items(scree::Vec2 center);
    void query_bodies(scree::Vec2 center, std::size_t turn);

    Mover mover_;
    unsigned ingredients_;
    std::size_t ingredient_count_;
    scenes::Random random_{1};
    scree::World world_;
    scree::Box area_; ///< Where the movers are.
    scenes::Lifts lifts_;
    std::optional<scenes::Player> player_;

    scree::MagnetId magnet_;
    std::optional<scenes::Actors> walkers_;
    std::optional<scenes::Horde> enemies_;
    std::optional<scenes::ShotSupply> shots_;

    std::vector<scree::ItemId> found_ids_;
    std::vector<scree::Vec2> found_centers_;
    Totals totals_;
};

} // namespace bench
