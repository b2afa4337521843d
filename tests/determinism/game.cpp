#include "game.hpp"

#include "crowd.hpp"
#include "horde.hpp"
#include "loot.hpp"
#include "stage.hpp"

#include <array>
#include <cstddef>

namespace scripted {
namespace {

using scree::Tile;

constexpr std::array<LevelDef, 4> levels{{
    {.first = {0, 0},
     .tile_size = {16, 16},
     .gravity = {0, 61},
     .items = 70'001,
     .agents = 20'001,
     .frames = 120},
    {.first = {-900, -37},
     .tile_size = {12.3F, 24},
     .gravity = {9, 40},
     .items = 4'003,
     .agents = 1'003,
     .frames = 200},
    {.first = {5, 7},
     .tile_size = {0.1F, 0.1F},
     .gravity = {0, 0},
     .items = 1'501,
     .agents = 701,
     .frames = 100},
    {.first = {-3, 0},
     .tile_size = {24, 24},
     .gravity = {0, 50},
     .items = 3'001,
     .agents = 501,
     .frames = 120,
     .has_materials = true},
}};

constexpr std::array situations{"collected",        "arrived",         "expired",
                                "buried",           "left_map",        "released",
                                "asleep",           "chasing",         "crushed",
                                "entered",          "exited",          "wall",
                                "ceiling",          "slope",           "riding",
                                "one_way",          "cast on a body",  "hit",
                                "shot a body",      "shot a tile",     "destroyed",
                                "agent on a floor", "agent at a wall", "agent turned",
                                "agent in sight",   "shot an agent",   "agent in an event"};

Tile any_tile(Stage& stage) {
    const scree::Vec2 heights{stage.between(0, 1), stage.between(0, 1)};
    const std::array tiles{Tile::solid(),
                           Tile::solid().with_tag(7),
                           Tile::one_way(),
                           Tile::floor(0.5F, 0.5F),
                           Tile::floor(heights.x, heights.y),
                           Tile::ceiling(heights.x, heights.y)};
    return stage.any_of(tiles);
}

// Slabs over a hilly floor, and a rock too thick to climb out of. The sides and the top are open.
scree::TileMap make_map(Stage& stage) {
    scree::TileMap map({stage.def().first, columns, rows}, stage.def().tile_size);
    for (int slab = 0; slab < 220; ++slab) {
        const scree::CellRect cells{stage.any_cell(), 2 + stage.below(6), 1 + stage.below(2)};
        map.fill(cells, stage.below(2) == 0 ? Tile::solid() : any_tile(stage));
    }
    const auto hill =
        scree::TileMap::from_text(R"(..../\..==.. .../##\..... ############)", {1, 1});
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < 3; ++row) {
            map.set(stage.cell(column, rows - 3 + row), hill.get({column % 12, row}));
        }
    }
    map.fill({stage.cell(200, 40), 19, 19}, Tile::solid());
    return map;
}

void dig_and_build(scree::World& world, Stage& stage, Record& record) {
    world.fill_tiles({stage.any_cell(), 3, 2}, Tile{});
    const scree::Cell built = stage.any_cell();
    world.set_tile(built, any_tile(stage));

    const scree::TileMap& map = world.tiles();
    const scree::Box box = stage.any_box(5);
    record.digest.add(map.get(map.cell_at(box.position)), map.cells_in(box), map.bounds(),
                      map.tile_size(), map.box_of(built));
}

// Water, wind, ice, a belt, a grate and lava, as tags 1 to 6.
void set_materials(scree::World& world, const Stage& stage) {
    const std::array<scree::MaterialDef, 6> defs{{
        {.density = 2.5F, .drag = 1.3F},
        {.affects = 1, .drag = 3, .flow = stage.span({7, -21})},
        {.friction = 0.05F, .bounce = 0.3F},
        {.surface_speed = stage.length(-5.5F)},
        {.blocks = 2},
        {.destroys = true},
    }};
    std::uint8_t tag = 0;
    for (const scree::MaterialDef& def : defs) {
        world.set_material(++tag, def);
    }
}

void paint_and_scroll(scree::World& world, Stage& stage, int frame) {
    constexpr int width = 8;
    const scree::Cell first = stage.any_cell();
    const auto tag = static_cast<std::uint8_t>(1 + stage.below(6));
    std::array<Tile, 64> tiles;
    int index = 0;
    for (Tile& tile : tiles) {
        tile = world.tiles().get(first + scree::Cell{index % width, index / width}).with_tag(tag);
        ++index;
    }
    world.set_tiles({first, width, width}, tiles);
    if (frame % 100 == 99) {
        world.scroll({-9, -1});
    }
}

float frame_time(int frame) {
    if (frame % 50 == 49) {
        return 0.21F; // Several substeps.
    }
    return frame % 17 == 16 ? 0 : 1.0F / static_cast<float>(60 - frame % 3);
}

void save_and_reload(scree::World& world, const Setup& setup, Record& record) {
    std::vector<std::byte> bytes;
    world.save(bytes);
    for (const std::byte byte : bytes) {
        record.digest.add(byte);
    }
    if (setup.reloads) {
        world = scree::World(scree::TileMap({{0, 0}, 1, 1}, {1, 1}),
                             {.isa = world.isa(), .threads = setup.threads});
        world.restore(bytes);
    }
}

void play_level(const LevelDef& def, const Setup& setup, Record& record) {
    Stage stage(def);
    scree::World world(make_map(stage), {stage.span(def.gravity), setup.isa, setup.threads});
    Loot loot(world, stage, record);
    Crowd crowd(world, stage, record);
    Horde horde(world, stage, record);
    scree::Snapshot snapshot;
    if (def.has_materials) {
        set_materials(world, stage);
    }

    for (int frame = 0; frame < def.frames; ++frame) {
        for (int stroke = 0; def.has_materials && stroke < 3; ++stroke) {
            paint_and_scroll(world, stage, frame * 3 + stroke);
        }
        dig_and_build(world, stage, record);
        crowd.before_step(frame);
        horde.before_step(frame);
        loot.before_step(frame);
        if (frame == def.frames / 2) {
            save_and_reload(world, setup, record);
        }
        if (setup.reloads && frame % 40 == 9) {
            world.take_snapshot(snapshot);
            world.scroll({1, 0});
            world.step(0.05F);
            world.rewind(snapshot);
        }
        world.step(frame_time(frame));
        crowd.after_step();
        horde.after_step();
        loot.after_step();
        if (frame % 40 == 39) {
            record.digest.add(world.state_hash());
        }
    }
    loot.read_every_item();
    horde.read_every_agent();
    record.digest.add(world.state_hash(), world.isa() == setup.isa);
}

} // namespace

Outcome play(const Setup& setup) {
    Record record;
    for (const LevelDef& level : levels) {
        play_level(level, setup, record);
    }
    Outcome outcome{.hash = record.digest.value()};
    for (const std::string_view situation : situations) {
        if (!record.seen.contains(situation)) {
            outcome.never_seen.push_back(situation);
        }
    }
    return outcome;
}

} // namespace scripted
