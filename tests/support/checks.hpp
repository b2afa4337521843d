#pragma once

#include <scenes/random.hpp>
#include <scree/scree.hpp>

#include <gtest/gtest.h>

#include <concepts>
#include <functional>
#include <limits>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

std::ostream& operator<<(std::ostream& out, Vec2 v);
std::ostream& operator<<(std::ostream& out, Box box);
std::ostream& operator<<(std::ostream& out, Cell cell);

} // namespace scree

namespace scree::test {

inline constexpr float frame = 1.0F / 60;
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

testing::AssertionResult is_near(Vec2 actual, Vec2 expected, float tolerance = 0.002F);

/// Whether `call` throws Error with each of `words` in its message. Case is ignored, and an
/// underscore matches a space.
testing::AssertionResult throws_naming(const std::function<void()>& call,
                                       std::initializer_list<std::string_view> words);

/// 64 x 32 tiles of 16, with a floor whose top is at `field_floor`.
World field(WorldDef def = {});
inline constexpr float field_floor = 496;

/// Steps some frames, and returns all their item events.
std::vector<ItemEvent> run(World& world, int steps, float dt = frame);

std::vector<BodyEvent> step_bodies(World& world);
std::vector<BodyId> bodies_in(const World& world, Box area, const Filter& filter = {});
std::vector<std::byte> saved(const World& world);

/// The tiles and bodies within half a tile of `box`, for the message of a failed property.
std::string describe(const World& world, Box box);

/// Offsets every property test's seeds by the SCREE_SEED environment variable, to search further.
std::uint64_t seed(int number);

/// A whole number from the environment, or `fallback`.
std::uint64_t setting(const char* name, std::uint64_t fallback);

/// The scenes' generator, with what tests ask of it.
class Random {
public:
    explicit Random(std::uint64_t seed) : source_(seed) {}

    int below(int limit) { return source_.between(0, limit - 1); }
    bool one_in(int odds) { return below(odds) == 0; }
    float between(float low, float high) { return source_.uniform(low, high); }
    Vec2 between(Vec2 low, Vec2 high) { return {between(low.x, high.x), between(low.y, high.y)}; }
    Vec2 within(float reach) { return between({-reach, -reach}, {reach, reach}); }

    /// Whole numbers below `limit`, with which ties are common and sums are exact.
    Vec2 whole(int limit) {
        return {static_cast<float>(below(limit)), static_cast<float>(below(limit))};
    }

    template <std::copyable Value> Value among(std::initializer_list<Value> values) {
        return values.begin()[source_.next() % values.size()];
    }
    template <std::copyable Value> Value among(const std::vector<Value>& values) {
        return values.empty() ? Value{} : values[source_.next() % values.size()];
    }

private:
    scenes::Random source_;
};

/// The area of some cells.
Box box_of(const TileMap& map, CellRect cells);

/// Any shape but the empty one.
Tile random_tile(Random& random);

/// One of the few that random materials are given to.
std::uint8_t any_tag(Random& random);

/// Mostly one thing: water, wind, ice, a belt, lava or a selective wall. Speeds suit that tile
/// size.
MaterialDef random_material(Random& random, float tile);

/// A map with one cell in `odds` filled by `random_tile`.
TileMap rubble(Random& random, CellRect bounds, Vec2 tile_size, int odds);

/// Makes the outermost cells of `cells` solid.
void wall_in(TileMap& map, CellRect cells);

} // namespace scree::test
