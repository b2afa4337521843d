// Frozen: a program written against release 0.1. Never edit it to make a change pass.

#include "check.hpp"

#include <scree/tiles.hpp>

#include <cstdint>
#include <string>
#include <utility>

namespace old {
namespace {

using namespace scree;
using Shape = Tile::Shape;

static_assert(std::is_same_v<std::underlying_type_t<Shape>, std::uint8_t>);
static_assert(Shape::empty == Shape{0} && Shape::solid == Shape{1} && Shape::one_way == Shape{2} &&
              Shape::floor == Shape{3} && Shape::ceiling == Shape{4});
static_assert(Tile{}.is_empty() && Tile{}.shape() == Shape::empty && Tile{}.tag() == 0);
static_assert(Tile::solid().shape() == Shape::solid && Tile::one_way().shape() == Shape::one_way);
static_assert(Tile::solid().left_height() == 1 && Tile::solid().right_height() == 1);
static_assert(Tile{}.with_tag(3).tag() == 3 && ordered(Tile::solid(), Tile::solid().with_tag(1)));

static_assert(std::is_nothrow_move_constructible_v<TileMap> &&
              std::is_nothrow_move_assignable_v<TileMap>);

void use_tile() {
    const auto solid = &Tile::solid;
    Tile (*const one_way)() = &Tile::one_way;
    const auto floor = &Tile::floor;
    const auto ceiling = &Tile::ceiling;
    CHECK(floor(1, 1) == solid() && floor(0, 0) == Tile{} && hashes_apart(solid(), one_way()));
    CHECK(ceiling(0, 1).shape() == Shape::ceiling);

    const auto with_tag = &Tile::with_tag;
    const auto tag = &Tile::tag;
    const auto shape = &Tile::shape;
    const auto is_empty = &Tile::is_empty;
    const auto left = &Tile::left_height;
    const auto right = &Tile::right_height;
    const Tile ramp = (Tile::floor(0.25F, 0.5F).*with_tag)(9);
    CHECK((ramp.*tag)() == 9 && (ramp.*shape)() == Shape::floor && !(ramp.*is_empty)());
    CHECK((ramp.*left)() == 0.25F && (ramp.*right)() == 0.5F);
    CHECK(typed<std::uint8_t, float, float>(ramp.tag(), ramp.left_height(), ramp.right_height()));
}

void use_map() {
    TileMap map({{-2, -1}, 6, 4}, {16, 8});
    map.set({-2, -1}, Tile::one_way());
    map.fill({{0, 2}, 4, 1}, Tile::solid());
    CHECK(map.get({-2, -1}) == Tile::one_way() && map.get({3, 2}) == Tile::solid());
    CHECK(map.bounds() == CellRect{{-2, -1}, 6, 4} && map.tile_size() == Vec2{16, 8});
    CHECK(map.cell_at({16, -1}) == Cell{1, -1} && map.box_of({1, 2}) == Box{{16, 16}, {16, 8}});
    CHECK(map.cells_in({{8, 0}, {16, 8}}) == CellRect{{0, 0}, 2, 1});
    CHECK(map.get({99, 99}).is_empty() && throws([&] { map.set({99, 99}, {}); }));

    TileMap copy(map);
    CHECK(copy == map && copy.operator==(map));
    copy.set({3, 2}, {});
    CHECK(copy != map);
    copy = map;
    TileMap moved(std::move(copy));
    copy = std::move(moved);
    CHECK(copy == map);

    const TileMap braced = {{{0, 0}, 1, 1}, {1, 1}};
    CHECK(braced == TileMap::from_text(std::string("."), {1, 1}));
}

void use_map_by_address() {
    const auto from_text = &TileMap::from_text;
    const auto get = &TileMap::get;
    const auto set = &TileMap::set;
    const auto fill = &TileMap::fill;
    const auto bounds = &TileMap::bounds;
    const auto tile_size = &TileMap::tile_size;
    const auto cell_at = &TileMap::cell_at;
    const auto cells_in = &TileMap::cells_in;
    const auto box_of = &TileMap::box_of;

    TileMap map = from_text(R"(.=. /#\)", {4, 4});
    const TileMap& view = map;
    CHECK((view.*get)({0, 1}) == Tile::floor(0, 1) && (view.*get)({2, 1}) == Tile::floor(1, 0));
    CHECK(view.get({1, 0}) == Tile::one_way() && view.get({1, 1}) == Tile::solid());
    (map.*fill)((view.*bounds)(), {});
    (map.*set)((view.*cell_at)({5, 5}), Tile::solid());
    CHECK(map == from_text("... .#.", (view.*tile_size)()));
    CHECK((view.*cells_in)((view.*box_of)({1, 1})) == CellRect{{1, 1}, 1, 1});
}

} // namespace

void use_tiles() {
    use_tile();
    use_map();
    use_map_by_address();
}

} // namespace old
