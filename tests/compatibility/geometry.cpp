// Frozen: a program written against release 0.1. Never edit it to make a change pass.

#include "check.hpp"

#include <scree/export.hpp>
#include <scree/geometry.hpp>
#include <scree/ids.hpp>

#include <cstdint>
#include <limits>
#include <optional>

#ifndef SCREE_API
#error "SCREE_API is gone"
#endif

namespace old {
namespace {

using namespace scree;

static_assert(typed<float, Layers>(forever, all_layers) && std::is_same_v<Layers, std::uint32_t>);
static_assert(forever == std::numeric_limits<float>::infinity() && all_layers == 0xFFFFFFFFU);

static_assert(Vec2{1, 2} + Vec2{3, 4} == Vec2{4, 6} && Vec2{1, 2} - Vec2{3, 5} == -Vec2{2, 3});
static_assert(Vec2{1, 2} * 2 == Vec2{2, 4} && 3 * Vec2{1, 2} == Vec2{6, 12} / 2);
static_assert(Cell{1, 2} + Cell{3, 4} == Cell{4, 6} && Cell{3, 5} - Cell{1, 2} == Cell{2, 3});
static_assert([] {
    Vec2 v{1, 2};
    (((v += {3, 4}) -= {1, 1}) *= 4) /= 2;
    Cell cell{1, 2};
    (cell += {3, 4}) -= {1, 1};
    return v == Vec2{6, 10} && cell == Cell{3, 5};
}());
static_assert(ordered<Vec2>({1, 9}, {2, 0}) && ordered<Cell>({1, 9}, {2, 0}));
static_assert(ordered<Box>({{1, 1}, {9, 9}}, {{1, 2}, {1, 1}}));
static_assert(ordered<CellRect>({{1, 1}, 1, 9}, {{1, 1}, 2, 1}));

static_assert(Vec2{} == Vec2{0, 0} && Box{} == Box{{0, 0}, {0, 0}} && Cell{} == Cell{0, 0});
static_assert(CellRect{} == CellRect{{0, 0}, 0, 0} && Hit{} == Hit{0, {0, 0}, {0, 0}});

void use_plain_structs() {
    const Vec2 v{.x = 1, .y = 2};
    const auto [x, y] = v;
    CHECK(v == Vec2{1, 2} && typed<float, float>(x, y) && x == 1 && y == 2);
    CHECK(hashes_apart(v, {2, 1}));

    const Box box{.position = {1, 2}, .size = {3, 4}};
    const auto [position, size] = box;
    CHECK(box == Box{{1, 2}, {3, 4}} && position == v && size == Vec2{3, 4});
    CHECK(hashes_apart(box, {size, position}));

    const Cell cell{.column = 1, .row = 2};
    const auto [column, row] = cell;
    CHECK(cell == Cell{1, 2} && typed<int, int>(column, row) && column == 1 && row == 2);
    CHECK(hashes_apart(cell, {2, 1}));

    const CellRect cells{.first = {1, 2}, .width = 3, .height = 4};
    const auto [first, width, height] = cells;
    CHECK(cells == CellRect{{1, 2}, 3, 4} && typed<Cell, int, int>(first, width, height));
    CHECK(first == cell && width == 3 && height == 4 && hashes_apart(cells, {cell, 4, 3}));

    const Hit hit{.fraction = 0.5F, .normal = {1, 2}, .point = {3, 4}};
    const auto [fraction, normal, point] = hit;
    CHECK(hit == Hit{0.5F, {1, 2}, {3, 4}} && hit != Hit{});
    CHECK(typed<float, Vec2, Vec2>(fraction, normal, point) && normal == v && point == size);
}

void use_box_functions() {
    CHECK(overlaps({{0, 0}, {4, 4}}, {{3, 3}, {4, 4}}));
    CHECK(intersection({{0, 0}, {4, 4}}, {{3, 2}, {4, 4}}) == Box{{3, 2}, {1, 2}});
    CHECK(push_out({{0, 0}, {4, 4}}, {{3, 1}, {4, 4}}) == Vec2{-1, 0});
    CHECK(sweep({{0, 0}, {4, 4}}, {8, 0}, {{8, 0}, {4, 4}}) == Hit{0.5F, {-1, 0}, {8, 2}});

    const auto overlapping = &scree::overlaps;
    const auto shared = &scree::intersection;
    const auto pushed = &scree::push_out;
    const auto swept = &scree::sweep;
    const Box a{{0, 0}, {4, 4}};
    const Box b{{4, 0}, {4, 4}};
    CHECK(typed<bool, std::optional<Box>, Vec2, std::optional<Hit>>(overlapping(a, b), shared(a, b),
                                                                    pushed(a, b), swept(a, {}, b)));
    CHECK(!overlapping(a, b) && !shared(a, b) && pushed(a, b) == Vec2{} && !swept(a, {0, 9}, b));
    CHECK(throws([&] { (void)overlaps(a, {}); }));
}

template <class Id, class Bits> void use_id() {
    constexpr Id none;
    constexpr Id some = Id::from_bits(7);
    static_assert(!none && some && none.bits() == 0 && typed<Bits>(some.bits()));
    static_assert(ordered(none, some) && !std::is_convertible_v<Id, bool>);
    const auto bits = &Id::bits;
    const auto from_bits = &Id::from_bits;
    CHECK((from_bits(7).*bits)() == 7 && hashes_apart(none, some));
}

} // namespace

void use_geometry() {
    use_plain_structs();
    use_box_functions();
    use_id<ItemId, std::uint64_t>();
    use_id<ItemKindId, std::uint32_t>();
    use_id<MagnetId, std::uint64_t>();
    use_id<BodyId, std::uint64_t>();
}

} // namespace old
