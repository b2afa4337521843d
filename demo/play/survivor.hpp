#pragma once

#include "play/input.hpp"
#include "play/weapons.hpp"

namespace demo {

/// A top-down hero who walks, dashes and shoots, and grows stronger with the gems that it collects.
class Survivor {
public:
    static constexpr Vec2 size{12, 12};
    static constexpr float walk_speed = 140;

    Survivor(scree::World& world, ItemLooks& looks, Vec2 center);

    /// Moves and shoots. Call it before the world's step.
    void play(scree::World& world, const Input& input);

    void drop_gem(scree::World& world, Vec2 center, Vec2 velocity) const;
    void collect(std::size_t gems);

    /// Call it once a step, also to heal. Full health is 1, and nothing harms it in a dash. False
    /// if it has died, and starts again at level 1.
    bool survive(float harm);

    [[nodiscard]] Vec2 center() const { return center_; }
    [[nodiscard]] int level() const { return level_; }
    [[nodiscard]] bool fired_nova() const;
    /// Whether an item hit it in the last step, outside a dash.
    [[nodiscard]] bool is_hit(const scree::World& world) const;
    void draw(const View& view) const;

private:
    Vec2 center_;
    Vec2 previous_center_;
    scree::BodyId body_;
    Weapons weapons_;
    scree::ItemKindId gem_;
    scree::MagnetDef magnet_;
    scree::MagnetId magnet_id_;
    int level_ = 1;
    std::size_t gems_ = 0; ///< Since the last level.
    float health_ = 1;

    // In steps.
    int nova_wait_ = 0;
    int dash_wait_ = 0;
    int red_left_ = 0;
    int notice_left_ = 0;
};

/// The keys that walk most nearly that way.
[[nodiscard]] Input walk_towards(Vec2 way);

[[nodiscard]] scree::WorldDef without_gravity(scree::WorldDef def);

} // namespace demo
