#pragma once

#include "draw/view.hpp"
#include "play/input.hpp"

#include <vector>

namespace demo {

/// A platformer's hero: runs, jumps twice, dashes, and drops through one-way surfaces. It pushes
/// crates, and reads the world's materials to skid, swim and ride belts.
class Player {
public:
    static constexpr Vec2 size{12, 15};

    /// `start` is the top-left corner of a free place.
    Player(scree::World& world, Vec2 start, scree::Method method = scree::Method::sweep);

    /// Plays one step. One who is crushed or falls off the map starts again.
    void move(scree::World& world, const Input& input);
    void respawn(scree::World& world);
    void launch(Vec2 velocity);

    /// Follows a scroll of the world.
    void shift(Vec2 by);

    /// The next step of a stroll that jumps at walls and pits, and turns when that fails.
    [[nodiscard]] Input stroll(const scree::World& world) const;

    void draw(const View& view, Color coat = palette::ruby) const;

    [[nodiscard]] Vec2 center() const { return last_.box.center(); }
    [[nodiscard]] float facing() const { return facing_; }

private:
    struct RecentContact {
        Vec2 point;
        Vec2 normal;
        int steps_left = 20;
    };

    void remember_contacts();
    void steer(const Input& input, float grip);
    void wade(const scree::MaterialDef& medium, bool swims_up);
    void travel(scree::World& world, bool drop_through, float belt_speed);

    scree::BodyDef start_;
    scree::BodyId body_;
    scree::Method method_;
    scree::MoveResult last_;
    std::vector<RecentContact> recent_contacts_;
    Vec2 velocity_;
    float facing_ = 1;
    bool can_cut_jump_ = false;
    bool has_air_jump_ = true;

    // In steps.
    int airborne_for_ = 0;
    int blocked_for_ = 0;
    int jump_wanted_for_ = 0;
    int dash_left_ = 0;
};

} // namespace demo
