#include "items/reading.hpp"

#include "items/item_reader.hpp"

#include <algorithm>
#include <limits>

namespace scree::detail {
namespace {

/// The area with the rounding of its edges: all that may overlap it.
Rect outer_area(const Lattice& lattice, Box area) {
    const Point rounding = lattice.rounding_of(area);
    return lattice.to_area(area).grown(rounding.x, rounding.y);
}

/// How many items fit every column that is not empty. Zero if all are.
std::size_t room_in(const ItemColumns& columns) {
    constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
    std::size_t room = none;
    for (const std::size_t size :
         {columns.centers.size(), columns.velocities.size(), columns.kinds.size(),
          columns.ids.size(), columns.user_data.size()}) {
        room = size > 0 ? std::min(room, size) : room;
    }
    return room == none ? 0 : room;
}

void write_columns(const ItemBlock& block, std::size_t count, float alpha,
                   const ItemColumns& columns, std::size_t first) {
    if (!columns.centers.empty()) {
        Vec2* const centers = columns.centers.data() + first;
        // Counted back from the present, which is then exact, as is an item at rest.
        const float back = 1 - alpha;
        for (std::size_t at = 0; back == 0 && at < count; ++at) {
            centers[at] = {block.x[at], block.y[at]};
        }
        for (std::size_t at = 0; back != 0 && at < count; ++at) {
            centers[at] = {block.x[at] + (block.previous_x[at] - block.x[at]) * back,
                           block.y[at] + (block.previous_y[at] - block.y[at]) * back};
        }
    }
    for (std::size_t at = 0; !columns.velocities.empty() && at < count; ++at) {
        columns.velocities[first + at] = {block.vx[at], block.vy[at]};
    }
    const auto copy = [&](const auto& from, auto to) {
        if (!to.empty()) {
            std::copy_n(from.data(), count, to.data() + first);
        }
    };
    copy(block.kinds, columns.kinds);
    copy(block.read_ids(), columns.ids);
    copy(block.read_user_data(), columns.user_data);
}

} // namespace

ItemState read_state(const ItemStore& store, const Magnets& magnets, std::uint32_t slot) {
    const ItemRecord& record = store.table()[slot];
    const ItemView item = store.view(slot);
    return {store.lattice().to_world(item.center),
            item.magnet != 0 ? chase_velocity(store.lattice(), item.center, magnets[item.magnet])
                             : item.velocity,
            ItemKindId::from_bits(record.kind),
            record.user_data,
            record.phase == ItemPhase::asleep,
            MagnetId::from_bits(item.magnet)};
}

std::size_t read_columns(const ItemStore& store, const Magnets& magnets, Box area,
                         const ItemColumns& columns, float alpha) {
    const Lattice& lattice = store.lattice();
    // The world's own extent is rounded too, and must miss nothing.
    const Rect seen =
        outer_area(lattice, area).contains(lattice.world) ? everywhere : lattice.to_area(area);
    const std::size_t room = room_in(columns);
    std::size_t total = 0;
    auto sink = [&](const ItemBlock& block) {
        if (total < room) {
            write_columns(block, std::min(block.count, room - total), alpha, columns, total);
        }
        total += block.count;
    };
    const WantedFields wanted{.previous = alpha != 1 && !columns.centers.empty(),
                              .velocities = !columns.velocities.empty(),
                              .labels = !columns.ids.empty() || !columns.user_data.empty()};
    read_blocks(store, magnets, seen, wanted, Callback<const ItemBlock&>::to(sink));
    return total;
}

void read_batches(const ItemStore& store, const Magnets& magnets, Box area,
                  Callback<const ItemBatch&> visit) {
    auto sink = [&](const ItemBlock& block) {
        const auto used = [&](const auto& column) { return std::span(column).first(block.count); };
        visit({used(block.x), used(block.y), used(block.kinds), block.read_ids(),
               block.read_user_data(), used(block.previous_x), used(block.previous_y)});
    };
    read_blocks(store, magnets, outer_area(store.lattice(), area),
                {.previous = true, .velocities = false, .labels = true},
                Callback<const ItemBlock&>::to(sink));
}

} // namespace scree::detail
