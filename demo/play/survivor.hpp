#pragma once

#include "draw/items.hpp"
#include "play/input.hpp"

namespace demo {

/// A top-down hero who walks, dashes and shoots, and grows stronger with each level.
class Survivor {
public:
    static constexpr Vec2 size{12, 12};

    Survivor(scree::World& world, ItemLooks& looks, Vec2 center);

    /// Moves and shoots. Call it before the world's step.
    void play(scree::World& world, const Input& input);

    void collect(std::size_t gems);

    /// Call it once a step, also to heal. False if it has died, and starts again at level 1.
    bool survive(std::size_t bites);

    [[nodiscard]] Vec2 center() const { return center_; }
    [[nodiscard]] int level() const { return level_; }
    [[nodiscard]] bool has_nova() const { return nova_wait_ == 0; }
    void draw(const View& view) const;

private:
    void fire(scree::World& world, float angle, float spread, int shots) const;

    Vec2 center_;
    Vec2 previous_center_;
    scree::BodyId body_;
    scree::ItemKindId shot_;
    scree::MagnetDef magnet_;
    scree::MagnetId magnet_id_;
    int level_ = 1;
    std::size_t gems_ = 0; ///< Since the last level.
    float health_ = 1;

    // In steps.
    int volley_wait_ = 0;
    int nova_wait_ = 0;
    int dash_left_ = 0;
};

/// The layer of the items that fly to a Survivor.
inline constexpr scree::Layers gem_layer = 1;

} // namespace demo
