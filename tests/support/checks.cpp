#include "support/checks.hpp"

#include <cctype>
#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <sstream>

namespace scree {

std::ostream& operator<<(std::ostream& out, Vec2 v) {
    return out << std::setprecision(9) << '{' << v.x << ", " << v.y << '}';
}

std::ostream& operator<<(std::ostream& out, Box box) {
    return out << '{' << box.position << ", " << box.size << '}';
}

std::ostream& operator<<(std::ostream& out, Cell cell) {
    return out << '{' << cell.column << ", " << cell.row << '}';
}

} // namespace scree

namespace scree::test {
namespace {

std::string plain(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        const int lower = std::tolower(static_cast<unsigned char>(letter));
        result += letter == '_' ? ' ' : static_cast<char>(lower);
    }
    return result;
}

} // namespace

testing::AssertionResult is_near(Vec2 actual, Vec2 expected, float tolerance) {
    const Vec2 error = actual - expected;
    if (std::abs(error.x) <= tolerance && std::abs(error.y) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << actual << " should be " << expected;
}

testing::AssertionResult throws_naming(const std::function<void()>& call,
                                       std::initializer_list<std::string_view> words) {
    try {
        call();
    } catch (const Error& error) {
        for (const std::string_view word : words) {
            if (plain(error.what()).find(plain(word)) == std::string::npos) {
                return testing::AssertionFailure() << "no '" << word << "' in: " << error.what();
            }
        }
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "it was accepted";
}

World field(WorldDef def) {
    TileMap map({{0, 0}, 64, 32}, {16, 16});
    map.fill({{0, 31}, 64, 1}, Tile::solid());
    return World(std::move(map), def);
}

std::vector<ItemEvent> run(World& world, int steps, float dt) {
    std::vector<ItemEvent> events;
    for (int i = 0; i < steps; ++i) {
        world.step(dt);
        events.insert(events.end(), world.item_events().begin(), world.item_events().end());
    }
    return events;
}

std::vector<BodyEvent> step_bodies(World& world) {
    world.step(frame);
    return {world.body_events().begin(), world.body_events().end()};
}

std::vector<BodyId> bodies_in(const World& world, Box area, const Filter& filter) {
    std::vector<BodyId> found;
    const auto note = [&](BodyId id) { found.push_back(id); };
    world.for_each_body(area, note, filter);
    return found;
}

std::vector<std::byte> saved(const World& world) {
    std::vector<std::byte> bytes;
    world.save(bytes);
    return bytes;
}

std::string describe(const World& world, Box box) {
    const Vec2 size = world.tiles().tile_size();
    const Box around{box.position - size / 2, box.size + size};
    const CellRect cells = world.tiles().cells_in(around);
    std::ostringstream out;
    out << "\naround " << box << ", on tiles of " << size << ':';
    for (int i = 0; i < cells.width * cells.height; ++i) {
        const Cell cell = cells.first + Cell{i % cells.width, i / cells.width};
        if (const Tile tile = world.tiles().get(cell); !tile.is_empty()) {
            out << ' ' << cell << ".#=FC_[]"[static_cast<int>(tile.shape())]
                << Vec2{tile.left_height(), tile.right_height()};
        }
    }
    for (const BodyId id : bodies_in(world, around, {.one_way = true})) {
        const BodyDef def = world.body(id).value();
        out << "\nbody of type " << static_cast<int>(def.type) << " at " << def.box;
    }
    return out.str();
}

std::uint64_t setting(const char* name, std::uint64_t fallback) {
    const char* text = std::getenv(name);
    return text == nullptr ? fallback : std::stoull(text);
}

std::uint64_t seed(int number) {
    return setting("SCREE_SEED", 0) * 1000 + static_cast<std::uint64_t>(number);
}

Box box_of(const TileMap& map, CellRect cells) {
    const auto scaled = [size = map.tile_size()](int x, int y) {
        return Vec2{static_cast<float>(x) * size.x, static_cast<float>(y) * size.y};
    };
    return {scaled(cells.first.column, cells.first.row), scaled(cells.width, cells.height)};
}

Tile random_tile(Random& random) {
    const float left = random.among({0.0F, 0.0F, 0.3F, 0.5F, 1.0F});
    const float right = left == 0 ? random.among({0.25F, 1.0F}) : random.among({0.0F, 0.5F, 0.9F});
    const Side side = random.among({Side::top, Side::top, Side::bottom, Side::left, Side::right});
    const Tile tile = random.among({Tile::solid(), Tile::solid(), Tile::one_way(side),
                                    Tile::floor(left, right), Tile::ceiling(left, right)});
    return tile.with_tag(static_cast<std::uint8_t>(random.below(3)));
}

std::uint8_t any_tag(Random& random) {
    return static_cast<std::uint8_t>(random.one_in(25) ? 0 : 1 + random.below(6));
}

MaterialDef random_material(Random& random, float tile) {
    MaterialDef def{.affects = random.among({all_layers, all_layers, all_layers, 1U})};
    for (int traits = random.among({0, 1, 1, 1, 1, 1, 3}); traits > 0; --traits) {
        switch (random.below(7)) {
        case 0:
        case 1:
            def.density = random.among({1.0F, 3.0F});
            def.drag = random.among({0.0F, 3.0F, 30.0F});
            break;
        case 2:
            def.drag = 4;
            def.flow = Vec2{random.among({0.0F, 6.0F}), random.among({0.0F, -25.0F})} * tile;
            break;
        case 3:
            def.friction = random.among({0.0F, 0.6F, 1.0F});
            def.bounce = random.among<std::optional<float>>({{}, 0.0F, 0.7F});
            break;
        case 4:
            def.surface_speed = random.among({4.0F, -7.3F, 90.0F}) * tile;
            break;
        case 5:
            def.blocks = random.among({0U, 1U, 2U, 3U, 4U, 6U});
            break;
        default:
            def.destroys = true;
        }
    }
    return def;
}

TileMap rubble(Random& random, CellRect bounds, Vec2 tile_size, int odds) {
    TileMap map(bounds, tile_size);
    for (int row = 0; row < bounds.height; ++row) {
        for (int column = 0; column < bounds.width; ++column) {
            if (random.one_in(odds)) {
                map.set(bounds.first + Cell{column, row}, random_tile(random));
            }
        }
    }
    return map;
}

void wall_in(TileMap& map, CellRect cells) {
    map.fill({cells.first, cells.width, 1}, Tile::solid());
    map.fill({cells.first, 1, cells.height}, Tile::solid());
    map.fill({cells.first + Cell{0, cells.height - 1}, cells.width, 1}, Tile::solid());
    map.fill({cells.first + Cell{cells.width - 1, 0}, 1, cells.height}, Tile::solid());
}

} // namespace scree::test
