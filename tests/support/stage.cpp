#include "support/stage.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace scree::test {
namespace {

Vec2 scale() {
    return Stage::GetParam().tile_size / 16;
}

Vec2 size_in(Vec2 size) {
    return {size.x * scale().x, size.y * scale().y};
}

Vec2 mirror(Vec2 v) {
    return {Stage::GetParam().mirrored ? -v.x : v.x, v.y};
}

Vec2 motion_in(Vec2 motion) {
    return mirror(size_in(motion));
}

Vec2 motion_out(Vec2 motion) {
    return mirror({motion.x / scale().x, motion.y / scale().y});
}

Vec2 normal_out(Vec2 normal) {
    const Vec2 stretched = motion_in(normal);
    const float length = std::hypot(stretched.x, stretched.y);
    return length == 0 ? normal : stretched * (std::hypot(normal.x, normal.y) / length);
}

Tile mirror(Tile tile) {
    if (const bool left = tile.shape() == Tile::Shape::one_way_left;
        Stage::GetParam().mirrored && (left || tile.shape() == Tile::Shape::one_way_right)) {
        return Tile::one_way(left ? Side::right : Side::left).with_tag(tile.tag());
    }
    const bool floor = tile.shape() == Tile::Shape::floor;
    if (!Stage::GetParam().mirrored || (!floor && tile.shape() != Tile::Shape::ceiling)) {
        return tile;
    }
    const auto make = floor ? Tile::floor : Tile::ceiling;
    return make(tile.right_height(), tile.left_height()).with_tag(tile.tag());
}

} // namespace

std::ostream& operator<<(std::ostream& out, const View& view) {
    return out << "tiles of " << view.tile_size << " from " << view.origin
               << (view.mirrored ? ", mirrored" : "") << ", at " << view.rate << " Hz";
}

std::vector<View> all_views() {
    std::vector<View> views;
    for (const bool mirrored : {false, true}) {
        for (const Vec2 size : {Vec2{16, 16}, {24, 24}, {1, 1}, {0.1F, 0.1F}, {101, 81}}) {
            views.push_back({size, mirrored});
        }
        views.push_back({{16, 16}, mirrored, {-37, -21}, mirrored ? 63 : 30});
    }
    return views;
}

std::vector<View> square_views() {
    std::vector<View> views;
    for (const bool mirrored : {false, true}) {
        for (const float side : {16.0F, 24.0F, 10.0F, 1.0F, 0.32F}) {
            views.push_back({{side, side}, mirrored});
        }
        views.push_back({{16, 16}, mirrored, {3000, -2000}, 700});
    }
    return views;
}

std::vector<View> paced_views() {
    std::vector<View> views{{{16, 16}, true, {3000, -2000}, 30, 144}};
    for (const float side : {16.0F, 24.0F, 10.0F, 0.32F}) {
        for (const int rate : {30, 60, 240}) {
            views.push_back({{side, side}, views.size() % 2 == 1, {}, 0, rate});
        }
    }
    return views;
}

std::string view_name(const testing::TestParamInfo<View>& info) {
    const View& view = info.param;
    const int side = static_cast<int>(view.tile_size.x);
    return (side == 0 ? "Fraction" : "Tile" + std::to_string(side)) +
           (view.margin != 0 ? "Shifted" : "") + (view.mirrored ? "Mirrored" : "") +
           (view.rate != 60 ? "At" + std::to_string(view.rate) : "");
}

float Stage::slack() {
    return GetParam().tile_size.x < 1 || GetParam().origin.column > 1000 ? 0.01F : 0;
}

float Stage::as_width(float distance) {
    return distance * scale().x / scale().y;
}

Vec2 Stage::anchor() const {
    const View& view = GetParam();
    const int column = view.origin.column + (view.mirrored ? columns_ : 0);
    return {static_cast<float>(column) * view.tile_size.x,
            static_cast<float>(view.origin.row) * view.tile_size.y};
}

Vec2 Stage::point_in(Vec2 point) const {
    return anchor() + motion_in(point);
}

Vec2 Stage::point_out(Vec2 point) const {
    return motion_out(point - anchor());
}

Box Stage::box_in(Box box) const {
    const Vec2 corner = box.position + Vec2{GetParam().mirrored ? box.size.x : 0, 0};
    return {point_in(corner), size_in(box.size)};
}

Cell Stage::flipped(Cell cell) const {
    return {GetParam().mirrored ? columns_ - 1 - cell.column : cell.column, cell.row};
}

Contact Stage::contact_out(Contact contact) const {
    contact.normal = normal_out(contact.normal);
    contact.point = point_out(contact.point);
    contact.cell = flipped(contact.cell - GetParam().origin);
    contact.tile = mirror(contact.tile);
    return contact;
}

std::optional<CastHit> Stage::hit_out(std::optional<CastHit> hit) const {
    if (hit) {
        const Contact contact = contact_out({0, hit->normal, hit->point, hit->body, hit->cell});
        hit = {hit->fraction, contact.normal, contact.point, contact.body, contact.cell};
    }
    return hit;
}

void Stage::load(std::string_view text, Vec2 gravity) {
    const View& view = GetParam();
    const TileMap source = TileMap::from_text(text, {16, 16});
    const int rows = source.bounds().height;
    columns_ = source.bounds().width;
    const CellRect bounds{view.origin - Cell{view.margin, view.margin}, columns_ + view.margin,
                          rows + view.margin};
    world_.emplace(TileMap(bounds, view.tile_size), WorldDef{.gravity = motion_in(gravity)});
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns_; ++column) {
            set_tile({column, row}, source.get({column, row}));
        }
    }
}

void Stage::load_room(Vec2 gravity) {
    std::string text;
    for (int row = 0; row < 20; ++row) {
        text += '#' + std::string(38, row % 19 == 0 ? '#' : '.') + "# ";
    }
    load(text, gravity);
}

void Stage::fill(CellRect cells, Tile tile) {
    for (int index = 0; index < cells.width * cells.height; ++index) {
        set_tile(cells.first + Cell{index % cells.width, index / cells.width}, tile);
    }
}

void Stage::set_material(std::uint8_t tag, MaterialDef def) {
    def.surface_speed = motion_in({def.surface_speed, 0}).x;
    def.flow = motion_in(def.flow);
    world_->set_material(tag, def);
}

void Stage::set_tile(Cell cell, Tile tile) {
    world_->set_tile(flipped(cell) + GetParam().origin, mirror(tile));
}

BodyId Stage::add(Box box, BodyType type) {
    return world_->add_body({box_in(box), type});
}

BodyId Stage::add(Box box, Footing footing) {
    return add_def({.box = box, .footing = footing});
}

BodyId Stage::add_def(BodyDef def) {
    def.box = box_in(def.box);
    return world_->add_body(def);
}

void Stage::place(BodyId id, Box box) {
    BodyDef def = world_->body(id).value();
    def.box = box_in(box);
    EXPECT_TRUE(world_->set_body(id, def));
}

Moved Stage::move(BodyId id, Vec2 motion, MoveOptions options) {
    options.floor_snap *= scale().y;
    options.step_up *= scale().y;
    options.corner_nudge *= scale().y;
    options.max_slope *= scale().y / scale().x;
    const MoveResult result = world_->move_body(id, motion_in(motion), options);
    EXPECT_EQ(result.box, world_->body(id).value().box);

    const bool mirrored = GetParam().mirrored;
    Moved moved{"", result.crushed, contact_out(result.floor), {}, result};
    moved.touches += result.on_floor ? "F" : "";
    moved.touches += result.on_ceiling ? "C" : "";
    moved.touches += (mirrored ? result.on_right_wall : result.on_left_wall) ? "L" : "";
    moved.touches += (mirrored ? result.on_left_wall : result.on_right_wall) ? "R" : "";
    for (const Contact& contact : result.contacts) {
        moved.contacts.push_back(contact_out(contact));
    }
    return moved;
}

Moved Stage::repeat(int count, BodyId id, Vec2 motion, const MoveOptions& options) {
    for (int i = 1; i < count; ++i) {
        move(id, motion, options);
    }
    return move(id, motion, options);
}

Moved Stage::control(BodyId id, Vec2& velocity, bool drops) {
    velocity.y = std::min(velocity.y + 980 * frame, 600.0F);
    Moved moved = move(id, velocity * frame,
                       {.floor_snap = 4, .step_up = 4, .corner_nudge = 4, .drop_through = drops});
    velocity.y = clip_velocity(velocity, moved.result).y;
    return moved;
}

Vec2 Stage::position(BodyId id) {
    const Box box = world_->body(id).value().box;
    return point_out(box.position + Vec2{GetParam().mirrored ? box.size.x : 0, 0});
}

testing::AssertionResult Stage::is_at(BodyId id, Vec2 expected) {
    return is_near(position(id), expected, tolerance());
}

std::optional<CastHit> Stage::cast_ray(Vec2 from, Vec2 motion, const Filter& filter) {
    return hit_out(world_->cast_ray(point_in(from), motion_in(motion), filter));
}

std::optional<CastHit> Stage::cast_box(Box box, Vec2 motion, const Filter& filter) {
    return hit_out(world_->cast_box(box_in(box), motion_in(motion), filter));
}

bool Stage::is_free(Box box, const Filter& filter) {
    return world_->is_free(box_in(box), filter);
}

ItemId Stage::add_item(Vec2 center, Vec2 velocity, ItemKindDef kind) {
    kind.size = size_in(kind.size);
    kind.max_fall_speed *= scale().y;
    return world_->add_item({point_in(center), motion_in(velocity), world_->add_item_kind(kind)});
}

ItemState Stage::item(ItemId id) {
    ItemState state = world_->item(id).value();
    state.center = point_out(state.center);
    state.velocity = motion_out(state.velocity);
    return state;
}

testing::AssertionResult Stage::is_at(ItemId id, Vec2 expected) {
    if (!world_->item(id)) {
        return testing::AssertionFailure() << "the item is gone";
    }
    return is_near(item(id).center, expected, 0.01F + slack());
}

BodyId Stage::add_agent(AgentDef def, AgentKindDef kind) {
    kind.size = size_in(kind.size);
    for (float* length : {&kind.speed, &kind.acceleration, &kind.stop_range, &kind.max_fall_speed,
                          &kind.step_up, &kind.jump_speed}) {
        *length *= scale().y;
    }
    return world_->add_agent({point_in(def.center), motion_in(def.velocity),
                              world_->add_agent_kind(kind), def.goal, mirror(def.heading),
                              def.user_data});
}

AgentState Stage::agent(BodyId id) {
    AgentState state = world_->agent(id).value();
    state.center = point_out(state.center);
    state.velocity = motion_out(state.velocity);
    state.heading = mirror(state.heading);
    if (GetParam().mirrored) {
        std::swap(state.on_left_wall, state.on_right_wall);
    }
    return state;
}

void Stage::steer(BodyId id, Vec2 heading) {
    world_->steer_agents(std::array{id}, std::array{mirror(heading)});
}

void Stage::push(BodyId id, Vec2 velocity) {
    world_->push_agents(std::array{id}, std::array{motion_in(velocity)});
}

GoalId Stage::add_goal(GoalDef def) {
    return world_->add_goal({point_in(def.center), def.path_range * scale().y});
}

void Stage::place(GoalId id, Vec2 center) {
    EXPECT_TRUE(world_->set_goal_center(id, point_in(center)));
}

std::vector<BodyEvent> Stage::play(float seconds, const std::function<void()>& after_each) {
    std::vector<BodyEvent> events;
    for (long left = std::lround(seconds / step_time()); left > 0; --left) {
        world_->step(step_time());
        events.insert(events.end(), world_->body_events().begin(), world_->body_events().end());
        if (after_each) {
            after_each();
        }
    }
    return events;
}

} // namespace scree::test
