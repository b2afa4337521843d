#include "items/reading.hpp"

#include "items/store/retrace.hpp"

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

    /// `motion` is its last move, unless its record has a previous center for this frame.
    void add(std::uint32_t slot, Point center, Vec2 motion) {
        const ItemRecord* const record = &store_->table()[slot];
        prefetch(record);
        waiting_[count_++] = {record, center, motion, slot};
        if (count_ == size) {
            flush();
        }
    }

    SCREE_NOINLINE SCREE_FLATTEN void flush() {
        const Axis across = store_->lattice().x;
        const Axis down = store_->lattice().y;
        for (std::size_t at = 0; at < count_; ++at) {
            const Waiting& item = waiting_[at];
            const ItemRecord& record = *item.record;
            const bool noted = store_->has_previous(record);
            x_[at] = across.to_world(item.center.x);
            y_[at] = down.to_world(item.center.y);
            previous_x_[at] = across.to_world(noted ? record.previous.x
                                                    : item.center.x - to_double(item.motion.x));
            previous_y_[at] =
                down.to_world(noted ? record.previous.y : item.center.y - to_double(item.motion.y));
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
        Vec2 motion;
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
    const double rate = distance > 0 ? to_double(magnet.def.speed) / distance : 0;
    return limited_velocity((magnet.center.x - center.x) * lattice.x.subpixel() * rate,
                            (magnet.center.y - center.y) * lattice.y.subpixel() * rate);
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

SCREE_FLATTEN void read_batches(const ItemStore& store, Box area,
                                Callback<const ItemBatch&> visit) {
    const Lattice& lattice = store.lattice();
    const Point rounding = lattice.rounding_of(area);
    const Rect seen = lattice.to_area(area).grown(rounding.x, rounding.y);
    const Rect centers = store.kinds().centers_near(seen);
    Batcher batcher(store, visit);

    store.sleeping().for_each_near(centers, [&](const Sleeper& sleeper) {
        if (store.kinds()[sleeper.kind].box_at(sleeper.center).overlaps(seen)) {
            batcher.add(sleeper.slot, sleeper.center, {});
        }
    });
    store.for_each_flying_kind([&](KindIndex index, const Kind& kind) {
        const FlightRetrace retrace(kind.ballistics(store.last_step(), lattice));
        store.for_each_flyer(index, seen.grown(kind.size.x / 2 + 1, kind.size.y / 2 + 1),
                             [&](const Flyer& item) {
                                 batcher.add(item.slot, kind.center_of(item.corner),
                                             retrace.motion_for(item.velocity));
                             });
    });
    store.chasing().for_each_magnet([&](std::uint64_t magnet) {
        const LastChase& chase = store.chasing().last_chase(magnet);
        store.for_each_chaser(magnet, centers, [&](const Chaser& item) {
            batcher.add(item.slot, item.center, retrace_chase(lattice, chase, item.center));
        });
    });
    batcher.flush();
}

std::size_t read_columns(const ItemStore& store, const Magnets& magnets, Box area,
                         const ItemColumns& columns, float alpha) {
    std::size_t count = 0;
    const auto put = [&](auto column, auto value) {
        if (count < column.size()) {
            column[count] = value;
        }
    };
    auto visit = [&](const ItemBatch& batch) {
        for (std::size_t at = 0; at < batch.ids.size(); ++at, ++count) {
            const Vec2 now{batch.x[at], batch.y[at]};
            put(columns.centers,
                now + (Vec2{batch.previous_x[at], batch.previous_y[at]} - now) * (1 - alpha));
            put(columns.velocities,
                read_state(store, magnets, store.table().find(batch.ids[at])).velocity);
            put(columns.kinds, batch.kinds[at]);
            put(columns.ids, batch.ids[at]);
            put(columns.user_data, batch.user_data[at]);
        }
    };
    read_batches(store, area, Callback<const ItemBatch&>::to(visit));
    return count;
}

} // namespace scree::detail
