#pragma once

#include "draw/items.hpp"
#include "materials.hpp"

#include <scenes/random.hpp>

#include <array>
#include <cstddef>
#include <deque>

namespace demo {

/// Gems that fall, land and fly to the player. New ones drip from above, to keep the count.
class Loot {
public:
    /// Scatters `count` gems over the map.
    Loot(scree::World& world, std::size_t count, std::uint64_t seed);

    /// Adds or removes gems at once.
    void set_count(scree::World& world, std::size_t count);

    /// Call it before each of the world's steps.
    void update(scree::World& world, Vec2 collector);

    /// What a broken tile drops: rubble, or the gems of its ore.
    void burst(scree::World& world, Vec2 center, Material material);

    /// Adds `count` items that fly apart at up to `speed`.
    void spray(scree::World& world, scree::ItemKindId kind, Vec2 center, int count, float speed);

    [[nodiscard]] scree::ItemKindId any_gem();
    [[nodiscard]] ItemLooks& looks() { return looks_; }
    void draw(const View& view) const;

private:
    void remove_oldest(scree::World& world, std::size_t count);
    [[nodiscard]] Vec2 open_place(const scree::TileMap& tiles);

    scenes::Random random_;
    std::size_t count_ = 0;
    std::deque<scree::ItemId> by_age_; ///< The scattered gems, some of them stale.
    ItemLooks looks_;
    scree::MagnetDef magnet_;
    scree::MagnetId magnet_id_;
    std::array<scree::ItemKindId, 4> gems_{};
    scree::ItemKindId clod_;
    scree::ItemKindId pebble_;
};

[[nodiscard]] std::size_t collected_in_last_step(const scree::World& world);

/// Items on this layer are no loot: the player's magnet ignores them.
inline constexpr scree::Layers effect_layer = 2;

} // namespace demo
