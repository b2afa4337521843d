// Items are handed to a sink in runs. A page that is wholly inside the area is a run as it stands.
// Any other item is first copied to a stage. An item's record is a cache miss, and is read only for
// what its own arrays do not hold.

#include "items/reading.hpp"

#include "base/hints.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace scree::detail {
namespace {

/// What is read besides the centers and the kinds.
struct WantedFields {
    bool previous;
    bool velocities;
    bool labels;
};

/// Some items, in arrays that are padded to a multiple of `widest_lanes`.
struct ItemRun {
    std::size_t count;
    Trails trails;
    Point to_center;        ///< From a point of the trails.
    const KindIndex* kinds; ///< Null if all are of `kind`.
    KindIndex kind;
    const float* vx;
    const float* vy;
    const LabelPage* labels;

    [[nodiscard]] WorldScale scale_x(const Lattice& lattice) const {
        return {lattice.x.origin() + to_center.x, lattice.x.subpixel()};
    }
    [[nodiscard]] WorldScale scale_y(const Lattice& lattice) const {
        return {lattice.y.origin() + to_center.y, lattice.y.subpixel()};
    }
    void copy_kinds(std::size_t wanted, ItemKindId* to) const {
        if (kinds == nullptr) {
            std::fill_n(to, wanted, ItemKindId::from_bits(kind));
        } else {
            std::transform(kinds, kinds + wanted, to,
                           [](KindIndex index) { return ItemKindId::from_bits(index); });
        }
    }
};

Vec2 chase_velocity(const Lattice& lattice, Point center, const Magnet& magnet) {
    return velocity_towards(lattice, center, magnet.center, magnet.def.speed);
}

/// Hands a sink every item on some layers whose box overlaps an area, once.
class ItemReader {
public:
    ItemReader(const ItemStore& store, const Magnets& magnets, const Rect& area, Layers layers,
               WantedFields wanted, Callback<const ItemRun&> sink)
        : store_(&store), magnets_(&magnets), area_(area), layers_(layers),
          centers_near_(store.kinds().centers_near(area)), wanted_(wanted), sink_(sink),
          reads_all_(area.contains(store.lattice().world)) {}

    void run() {
        read_free_items();
        read_sleepers();
        read_chasers();
        flush();
    }

private:
    [[nodiscard]] bool is_wanted(KindIndex kind, Point center) const {
        return (layers_ == all_layers || store_->kinds()[kind].is_on(layers_)) &&
               (reads_all_ || store_->kinds()[kind].box_at(center).overlaps(area_));
    }

    SCREE_FLATTEN void read_free_items() {
        const FlyingItems& flying = store_->flying();
        if (const PointIndex* const index = flying.index_for(store_->kinds().corners_near(area_))) {
            index->for_each_in(store_->kinds().corners_near(area_), [&](std::uint32_t location) {
                const FlightPage& page = flying.page_at(location);
                const std::uint32_t lane = location % flight_lanes;
                if (is_wanted(page.kind, store_->kinds()[page.kind].center_of(page.corner(lane)))) {
                    stage_free(page, lane);
                }
            });
            return;
        }
        for (const std::uint32_t kind : flying.kinds()) {
            if (!store_->kinds()[static_cast<KindIndex>(kind)].is_on(layers_)) {
                continue;
            }
            flying.for_each_page(static_cast<KindIndex>(kind),
                                 [&](std::uint32_t first, std::uint32_t count, bool) {
                                     flying.prefetch_below(first, wanted_.previous && was_whole_);
                                     read_page(flying.page_at(first), count);
                                 });
        }
    }

    void read_page(const FlightPage& page, std::uint32_t count) {
        const Kind& kind = store_->kinds()[page.kind];
        const Rect corners{saturate(std::int64_t{area_.x0} - kind.size.x + 1),
                           saturate(std::int64_t{area_.y0} - kind.size.y + 1), area_.x1, area_.y1};
        LaneList list;
        const std::span<const std::uint8_t> lanes =
            reads_all_ ? std::span<const std::uint8_t>()
                       : pick_lanes(store_->kernels(), corners, page.lanes, count, list);
        was_whole_ = reads_all_ || lanes.size() == count;
        if (was_whole_) {
            sink_({count,
                   {page.lanes.x, page.lanes.y, page.previous.x, page.previous.y},
                   kind.center_of({0, 0}),
                   nullptr,
                   page.kind,
                   page.lanes.vx,
                   page.lanes.vy,
                   page.labels});
            return;
        }
        for (const std::uint8_t lane : lanes) {
            stage_free(page, lane);
        }
    }

    SCREE_FLATTEN void read_sleepers() {
        flush();
        reads_records_ = wanted_.labels;
        store_->sleeping().for_each_near(centers_near_, [&](const Sleeper& sleeper) {
            if (is_wanted(sleeper.kind, sleeper.center)) {
                stage(sleeper.slot, sleeper.kind, sleeper.center,
                      wanted_.previous ? store_->previous_of(sleeper) : Point{}, {});
            }
        });
    }

    SCREE_FLATTEN void read_chasers() {
        const ChasingItems& chasing = store_->chasing();
        const auto stage_chaser = [&](const Chaser& item) {
            if (is_wanted(item.kind, item.center)) {
                stage(item.slot, item.kind, item.center,
                      wanted_.previous ? store_->previous_of(item) : Point{},
                      wanted_.velocities
                          ? chase_velocity(store_->lattice(), item.center, (*magnets_)[item.magnet])
                          : Vec2{});
            }
        };
        if (const PointIndex* const index = chasing.index_for(centers_near_)) {
            index->for_each_in(centers_near_,
                               [&](std::uint32_t location) { stage_chaser(chasing[location]); });
            return;
        }
        chasing.for_each_magnet([&](std::uint64_t magnet) {
            chasing.for_each_page(magnet, [&](const ChasePage& page, std::uint32_t count) {
                LaneList list;
                const auto pick = [&](const Rect& area) {
                    return pick_lanes(store_->kernels(), area, page.lanes, count, list);
                };
                if (!wanted_.labels && !wanted_.velocities && layers_ == all_layers &&
                    (reads_all_ || pick(area_.grown(-1, -1)).size() == count)) {
                    const ChaseLanes previous =
                        wanted_.previous ? previous_of(page, count) : page.lanes;
                    sink_({count,
                           {page.lanes.x, page.lanes.y, previous.x, previous.y},
                           {0, 0},
                           page.kinds.data(),
                           0,
                           nullptr,
                           nullptr,
                           nullptr});
                    return;
                }
                for (const std::uint8_t lane : pick(centers_near_)) {
                    stage_chaser(page.get(lane));
                }
            });
        });
    }

    [[nodiscard]] ChaseLanes previous_of(const ChasePage& page, std::uint32_t count) const {
        const ChasingItems& chasing = store_->chasing();
        ChaseLanes previous = page.lanes;
        ChaseLanes unused;
        (void)store_->kernels().chase(chasing.way_back(page.magnet), previous, count, page.lanes,
                                      unused);
        for (std::uint32_t lane = 0; chasing.has_noted(page) && lane < count; ++lane) {
            const Point center = store_->previous_of(page.get(lane));
            previous.x[lane] = center.x;
            previous.y[lane] = center.y;
        }
        return previous;
    }

    void stage_free(const FlightPage& page, std::uint32_t lane) {
        const Kind& kind = store_->kinds()[page.kind];
        if (wanted_.labels) {
            labels_.ids[count_] = page.labels->ids[lane];
            labels_.user_data[count_] = page.labels->user_data[lane];
        }
        stage(0, page.kind, kind.center_of(page.corner(lane)),
              wanted_.previous ? kind.center_of(page.previous_corner(lane)) : Point{},
              wanted_.velocities ? page.velocity(lane) : Vec2{});
    }

    void stage(std::uint32_t slot, KindIndex kind, Point center, Point previous, Vec2 velocity) {
        const std::size_t at = count_;
        now_.x[at] = center.x;
        now_.y[at] = center.y;
        now_.vx[at] = velocity.x;
        now_.vy[at] = velocity.y;
        previous_.x[at] = previous.x;
        previous_.y[at] = previous.y;
        kinds_[at] = kind;
        if (reads_records_) {
            slots_[at] = slot;
            store_->prefetch_record(slot);
        }
        if (++count_ == flight_lanes) {
            flush();
        }
    }

    SCREE_NOINLINE void flush() {
        const std::size_t count = std::exchange(count_, 0);
        if (count == 0) {
            return;
        }
        for (std::size_t at = 0; reads_records_ && at < count; ++at) {
            const ItemRecord& record = store_->table()[slots_[at]];
            labels_.ids[at] = record.id_in(slots_[at]);
            labels_.user_data[at] = record.user_data;
        }
        for (std::size_t at = count; at % widest_lanes != 0; ++at) {
            now_.x[at] = now_.y[at] = previous_.x[at] = previous_.y[at] = 0;
        }
        sink_({count,
               {now_.x, now_.y, previous_.x, previous_.y},
               {0, 0},
               kinds_.data(),
               0,
               now_.vx,
               now_.vy,
               &labels_});
    }

    const ItemStore* store_;
    const Magnets* magnets_;
    Rect area_;
    Layers layers_;
    Rect centers_near_; ///< Holds the center of every item that overlaps the area.
    WantedFields wanted_;
    Callback<const ItemRun&> sink_;
    bool reads_all_;
    bool was_whole_ = true; ///< All of the latest page was in the area.

    // The stage, whose points are centers.
    std::size_t count_ = 0;
    bool reads_records_ = false; ///< Its labels are yet to be read from `slots_`.
    FlightLanes now_;
    CornerLanes previous_;
    std::array<std::uint32_t, flight_lanes> slots_;
    std::array<KindIndex, flight_lanes> kinds_;
    LabelPage labels_;
};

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

void write_columns(const ItemStore& store, const ItemRun& run, std::size_t count, float alpha,
                   const ItemColumns& columns, std::size_t first) {
    if (!columns.centers.empty()) {
        static_assert(sizeof(Vec2) == 2 * sizeof(float));
        store.kernels().interpolate(run.scale_x(store.lattice()), run.scale_y(store.lattice()),
                                    run.trails, count, 1 - alpha,
                                    reinterpret_cast<float*>(&columns.centers[first]));
    }
    for (std::size_t at = 0; !columns.velocities.empty() && at < count; ++at) {
        columns.velocities[first + at] = {run.vx[at], run.vy[at]};
    }
    if (!columns.kinds.empty()) {
        run.copy_kinds(count, &columns.kinds[first]);
    }
    if (!columns.ids.empty()) {
        std::copy_n(run.labels->ids.data(), count, &columns.ids[first]);
    }
    if (!columns.user_data.empty()) {
        std::copy_n(run.labels->user_data.data(), count, &columns.user_data[first]);
    }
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
                         const ItemColumns& columns, float alpha, Layers layers) {
    const Lattice& lattice = store.lattice();
    // The world's own extent is rounded too, and must miss nothing.
    const Rect seen =
        outer_area(lattice, area).contains(lattice.world) ? everywhere : lattice.to_area(area);
    const std::size_t room = room_in(columns);
    std::size_t total = 0;
    auto sink = [&](const ItemRun& run) {
        if (total < room) {
            write_columns(store, run, std::min(run.count, room - total), alpha, columns, total);
        }
        total += run.count;
    };
    const WantedFields wanted{.previous = alpha != 1 && !columns.centers.empty(),
                              .velocities = !columns.velocities.empty(),
                              .labels = !columns.ids.empty() || !columns.user_data.empty()};
    ItemReader(store, magnets, seen, layers, wanted, Callback<const ItemRun&>::to(sink)).run();
    return total;
}

void read_batches(const ItemStore& store, const Magnets& magnets, Box area,
                  Callback<const ItemBatch&> visit) {
    const Lattice& lattice = store.lattice();
    std::array<std::array<float, flight_lanes>, 4> places;
    std::array<ItemKindId, flight_lanes> kinds;
    auto sink = [&](const ItemRun& run) {
        const auto convert = [&](std::size_t column, WorldScale scale, const std::int32_t* from) {
            store.kernels().to_world(scale, from, run.count, places[column].data());
            return std::span<const float>(places[column]).first(run.count);
        };
        run.copy_kinds(run.count, kinds.data());
        visit({convert(0, run.scale_x(lattice), run.trails.x),
               convert(1, run.scale_y(lattice), run.trails.y), std::span(kinds).first(run.count),
               std::span(run.labels->ids).first(run.count),
               std::span(run.labels->user_data).first(run.count),
               convert(2, run.scale_x(lattice), run.trails.previous_x),
               convert(3, run.scale_y(lattice), run.trails.previous_y)});
    };
    ItemReader(store, magnets, outer_area(lattice, area), all_layers,
               {.previous = true, .velocities = false, .labels = true},
               Callback<const ItemRun&>::to(sink))
        .run();
}

} // namespace scree::detail
