#pragma once

#include "support/checks.hpp"

#include <optional>
#include <string>

namespace scree::test {

/// One way to lay out a case that is written for tiles of 16 at the origin.
struct View {
    Vec2 tile_size{};
    bool mirrored = false;
    Cell origin{};  ///< Where the case's first cell lands.
    int margin = 0; ///< Empty cells to its left and above it, which shift it within the storage.
    int rate = 60;  ///< Steps a second, for Stage::play.

    friend std::ostream& operator<<(std::ostream& out, const View& view);
};

std::vector<View> all_views();
/// Those with square tiles, more sizes of tile, and one far from the origin.
std::vector<View> square_views();
/// Square tiles of several sizes, at 30 to 240 steps a second.
std::vector<View> paced_views();
std::string view_name(const testing::TestParamInfo<View>& info);

/// A MoveResult in the case's own coordinates.
struct Moved {
    std::string touches; ///< Some of "FCLR": floor, ceiling, left wall, right wall.
    bool crushed = false;
    Contact floor{};
    std::vector<Contact> contacts;
    MoveResult result{}; ///< As the world gave it.
};

/// A fixture that takes and returns a case's own coordinates, and plays it in each View.
class Stage : public testing::TestWithParam<View> {
protected:
    /// `text` is for TileMap::from_text.
    void load(std::string_view text, Vec2 gravity = {0, 980});
    /// 40 x 20 cells with a wall round them, so its inside is from (16, 16) to (624, 304).
    void load_room(Vec2 gravity = {0, 980});
    void set_tile(Cell cell, Tile tile);
    void fill(CellRect cells, Tile tile = Tile::solid());
    void set_material(std::uint8_t tag, MaterialDef def);
    World& world() { return *world_; }

    BodyId add(Box box, BodyType type = BodyType::actor);
    BodyId add(Box box, Footing footing);
    BodyId add_def(BodyDef def);
    void place(BodyId id, Box box);
    Moved move(BodyId id, Vec2 motion, MoveOptions options = {});
    Moved repeat(int count, BodyId id, Vec2 motion, const MoveOptions& options = {});
    /// One move of the controller in docs/bodies.md, which runs at `velocity.x`.
    Moved control(BodyId id, Vec2& velocity, bool drops = false);
    Vec2 position(BodyId id);
    testing::AssertionResult is_at(BodyId id, Vec2 expected);
    std::optional<CastHit> cast_ray(Vec2 from, Vec2 motion, const Filter& filter = {});
    std::optional<CastHit> cast_box(Box box, Vec2 motion, const Filter& filter = {});
    bool is_free(Box box, const Filter& filter = {});

    ItemId add_item(Vec2 center, Vec2 velocity = {}, ItemKindDef kind = {});
    ItemState item(ItemId id);
    testing::AssertionResult is_at(ItemId id, Vec2 expected);

    /// Gives it a kind of its own.
    BodyId add_agent(AgentDef def, AgentKindDef kind = {});
    AgentState agent(BodyId id);
    void steer(BodyId id, Vec2 heading);
    void push(BodyId id, Vec2 velocity);
    GoalId add_goal(GoalDef def);
    void place(GoalId id, Vec2 center);

    static float step_time() { return 1 / static_cast<float>(GetParam().rate); }
    /// Steps at the view's rate, and calls `after_each`. Returns all the body events.
    std::vector<BodyEvent> play(float seconds, const std::function<void()>& after_each = {});

    /// Zero where the case's numbers fall on the lattice, and a few steps elsewhere.
    static float slack();
    static float tolerance() { return 0.002F + slack(); }

    /// MoveOptions are scaled like heights: this makes a width of one.
    static float as_width(float distance);

private:
    [[nodiscard]] Vec2 anchor() const;
    [[nodiscard]] Vec2 point_in(Vec2 point) const;
    [[nodiscard]] Vec2 point_out(Vec2 point) const;
    [[nodiscard]] Box box_in(Box box) const;
    [[nodiscard]] Cell flipped(Cell cell) const;
    [[nodiscard]] Contact contact_out(Contact contact) const;
    [[nodiscard]] std::optional<CastHit> hit_out(std::optional<CastHit> hit) const;

    std::optional<World> world_;
    int columns_ = 0;
};

} // namespace scree::test
