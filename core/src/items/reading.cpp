#include "items/items.hpp"

#include "items/picking.hpp"
#include "items/retrace.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace scree::detail {
namespace {

/// Gathers items from every phase into batches on the stack.
class Batcher {
public:
    Batcher(const ItemStore& store, Callback<const ItemBatch&> visit)
        : store_(&store), visit_(visit) {}

    /// `steps` is its last move, unless its record has a previous center for this frame.
    void add(std::uint32_t slot, Point center, Vec2 steps) {
        const ItemRecord* const record = &store_->table[slot];
        prefetch(record);
        waiting_[count_++] = {record, center, steps, slot};
        if (count_ == size) {
            flush();
        }
    }

    SCREE_NOINLINE SCREE_FLATTEN void flush() {
        const Axis across = store_->lattice.x;
        const Axis down = store_->lattice.y;
        for (std::size_t at = 0; at < count_; ++at) {
            const Waiting& item = waiting_[at];
            const ItemRecord& record = *item.record;
            const bool noted = record.previous_frame == store_->frame;
            x_[at] = across.to_world(item.center.x);
            y_[at] = down.to_world(item.center.y);
            previous_x_[at] =
                across.to_world(noted ? record.previous.x : item.center.x - wide(item.steps.x));
            previous_y_[at] =
                down.to_world(noted ? record.previous.y : item.center.y - wide(item.steps.y));
            kinds_[at] = ItemKindId::from_bits(record.kind);
            ids_[at] = record.id_in(item.slot);
            user_data_[at] = record.user_data;
        }
        if (const std::size_t count = std::exchange(count_, 0); count > 0) {
            visit_({{x_.data(), count},
                    {y_.data(), count},
                    {kinds_.data(), count},
                    {ids_.data(), count},
                    {user_data_.data(), count},
                    {previous_x_.data(), count},
                    {previous_y_.data(), count}});
        }
    }

private:
    static constexpr std::size_t size = 256;

    struct Waiting {
        const ItemRecord* record;
        Point center;
        Vec2 steps;
        std::uint32_t slot;
    };

    const ItemStore* store_;
    Callback<const ItemBatch&> visit_;
    std::size_t count_ = 0;
    std::array<Waiting, size> waiting_{};
    std::array<float, size> x_{};
    std::array<float, size> y_{};
    std::array<float, size> previous_x_{};
    std::array<float, size> previous_y_{};
    std::array<ItemKindId, size> kinds_{};
    std::array<ItemId, size> ids_{};
    std::array<std::uint64_t, size> user_data_{};
};

Vec2 chase_velocity(const Lattice& lattice, Point center, const Magnet& magnet) {
    const double distance = std::sqrt(lattice.squared_distance(center, magnet.center));
    const double rate = distance > 0 ? wide(magnet.def.speed) / distance : 0;
    return limited_velocity((magnet.center.x - center.x) * lattice.x.unit() * rate,
                            (magnet.center.y - center.y) * lattice.y.unit() * rate);
}

} // namespace

std::optional<ItemState> Items::state_of(ItemId id) const {
    const std::uint32_t slot = store.table.find(id);
    if (slot == nowhere) {
        return std::nullopt;
    }
    const ItemRecord& record = store.table[slot];
    const ItemView item = store.view(slot);
    return ItemState{store.lattice.to_world(item.center),
                     item.magnet != 0 ? chase_velocity(store.lattice, item.center,
                                                       store.magnets.registry[item.magnet])
                                      : item.velocity,
                     ItemKindId::from_bits(record.kind),
                     record.user_data,
                     record.phase == ItemPhase::asleep,
                     MagnetId::from_bits(item.magnet)};
}

SCREE_FLATTEN void Items::for_each_batch(Box area, Callback<const ItemBatch&> visit) const {
    const Lattice& lattice = store.lattice;
    const Rect seen =
        lattice.to_area(area).grown(lattice.x.rounding_at(area.position.x, area.size.x),
                                    lattice.y.rounding_at(area.position.y, area.size.y));
    const auto centers_for = [&](Point size) { return seen.grown(size.x / 2 + 1, size.y / 2 + 1); };
    const Rect centers = centers_for(store.largest_size);
    Batcher batcher(store, visit);

    store.sleepers.for_each_near(centers, [&](const Sleeper& sleeper) {
        if (store.kinds[sleeper.kind].box_at(sleeper.center).overlaps(seen)) {
            batcher.add(sleeper.slot, sleeper.center, {});
        }
    });
    for (const Kind& kind : store.kinds) {
        const FlightRetrace retrace(kind.ballistics(store.last_step, lattice));
        for_each_flying(store, *kernels_, kind, centers_for(kind.size),
                        [&](const FlightPage& page, std::uint8_t lane) {
                            const FlightLanes& lanes = page.lanes;
                            const Point center = kind.center_of({lanes.x[lane], lanes.y[lane]});
                            batcher.add(page.slots[lane], center,
                                        retrace.steps_for({lanes.vx[lane], lanes.vy[lane]}));
                        });
    }
    for (const Magnet& magnet : store.magnets.registry.slots()) {
        for_each_chasing(store, *kernels_, magnet, centers, [&](std::uint32_t slot, Point center) {
            batcher.add(slot, center, chased_steps(lattice, magnet, center));
        });
    }
    batcher.flush();
}

} // namespace scree::detail
