// Frozen: a program written against release 0.1. Never edit it to make a change pass.

#include "check.hpp"

#include <scree/isa.hpp>
#include <scree/scree.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace old {
namespace {

using namespace scree;

static_assert(Isa::scalar == Isa{0} && Isa::sse2 == Isa{1} && Isa::avx2 == Isa{2} &&
              Isa::avx512 == Isa{3} && Isa::neon == Isa{4});

constexpr WorldDef world_def{.gravity = {1, 2}, .isa = Isa::scalar, .threads = 2};
static_assert(world_def == WorldDef{{1, 2}, Isa::scalar, 2} && world_def != WorldDef{});
static_assert(WorldDef{} == WorldDef{{0, 980}, std::nullopt, 1});
static_assert(typed<std::optional<Isa>, int>(world_def.isa, world_def.threads));

static_assert(std::is_nothrow_move_constructible_v<World> &&
              std::is_nothrow_move_assignable_v<World>);
static_assert(std::is_convertible_v<Error*, std::runtime_error*>);

void use_isas() {
    const auto supported = &scree::supported_isas;
    const auto name = &scree::isa_name;
    CHECK(typed<std::span<const Isa>, std::string_view>(supported(), name(Isa::scalar)));
    CHECK(supported_isas().front() == Isa::scalar && isa_name(Isa::scalar) == "scalar");
    CHECK(name(Isa::sse2) == "sse2" && name(Isa::avx2) == "avx2");
    CHECK(name(Isa::avx512) == "avx512" && name(Isa::neon) == "neon");
}

void use_errors() {
    CHECK(std::string_view(Error("text").what()) == Error(std::string("text")).what());
    CHECK(throws([] { (void)World(TileMap::from_text(".", {1, 1}), {.threads = 0}); }));
}

void use_lifetime() {
    const TileMap map({{0, 0}, 4, 4}, {16, 16});
    World first(map);
    CHECK(first.isa() == supported_isas().back() && first.tiles() == map);
    World second(TileMap({{0, 0}, 2, 2}, {8, 8}), {{0, 10}, Isa::scalar, 2});
    World third(std::move(second));
    first = std::move(third);
    CHECK(first.isa() == Isa::scalar && first.tiles().tile_size() == Vec2{8, 8});

    const World braced{map, {}};
    const World from_braces({{{0, 0}, 4, 4}, {16, 16}}, {});
    CHECK(braced.state_hash() == from_braces.state_hash());
}

void use_saves() {
    World world(TileMap({{0, 0}, 4, 4}, {16, 16}), world_def);
    const TileMap& tiles = world.tiles();
    world.set_tile({1, 1}, Tile::one_way());
    world.fill_tiles({{0, 3}, 4, 1}, Tile::solid());
    const ItemId item = world.add_item({{8, 8}});
    const std::uint64_t hash = world.state_hash();
    std::vector<std::byte> bytes;
    world.save(bytes);

    world.set_tile({1, 1}, {});
    world.step(1);
    CHECK(world.state_hash() != hash && tiles.get({1, 1}).is_empty());
    world.restore(bytes);
    CHECK(world.state_hash() == hash && tiles.get({1, 1}) == Tile::one_way());
    world.restore({bytes.data(), bytes.size()});
    CHECK(world.item(ItemId::from_bits(item.bits())).value().center == Vec2{8, 8});
    CHECK(throws([&] { world.restore({}); }));
}

void use_world_by_address() {
    const auto isa = &World::isa;
    const auto tiles = &World::tiles;
    const auto set_tile = &World::set_tile;
    const auto fill_tiles = &World::fill_tiles;
    const auto step = &World::step;
    const auto state_hash = &World::state_hash;
    const auto save = &World::save;
    const auto restore = &World::restore;

    World world(TileMap::from_text("...", {16, 16}), world_def);
    const World& view = world;
    (world.*fill_tiles)({{0, 0}, 2, 1}, Tile::solid());
    std::vector<std::byte> bytes;
    (view.*save)(bytes);
    const auto hash = (view.*state_hash)();
    (world.*set_tile)({0, 0}, {});
    (world.*step)(0.5F);
    CHECK((view.*tiles)() == TileMap::from_text(".#.", {16, 16}) && (view.*isa)() == Isa::scalar);
    (world.*restore)(bytes);
    CHECK(typed<std::uint64_t>(hash) && view.state_hash() == hash);
}

} // namespace

void use_world() {
    use_isas();
    use_errors();
    use_lifetime();
    use_saves();
    use_world_by_address();
}

} // namespace old
