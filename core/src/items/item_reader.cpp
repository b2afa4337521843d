// Free items are converted a page at a time by the kernels, straight from their lanes if the whole
// page is in the area. Sleepers and chasers are first staged into lanes. An item's record is a
// cache miss, and is read only for what its own arrays do not hold.

#include "items/item_reader.hpp"

#include "base/hints.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::detail {
namespace {

constexpr auto all_lanes = [] {
    std::array<std::uint8_t, flight_lanes> lanes{};
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        lanes[lane] = static_cast<std::uint8_t>(lane);
    }
    return lanes;
}();

class ItemReader {
public:
    ItemReader(const ItemStore& store, const Magnets& magnets, const Rect& area,
               WantedFields wanted, Callback<const ItemBlock&> sink)
        : store_(&store), magnets_(&magnets), lattice_(&store.lattice()), area_(area),
          centers_near_(store.kinds().centers_near(area)), wanted_(wanted), sink_(sink),
          reads_all_(area.contains(lattice_->world)) {}

    void read_free_items() {
        for (const std::uint32_t index : store_->flying().kinds()) {
            const auto kind = static_cast<KindIndex>(index);
            Gait gait;
            Ballistics ballistics = retracing(kind, gait);
            // A page is read three turns late, so that what it needs arrives meanwhile.
            std::array<QueuedPage, 4> queue{};
            const auto push = [&](const QueuedPage& next) {
                queue = {queue[1], queue[2], queue[3], next};
                fetch(queue[3], queue[2], queue[1]);
                if (queue[0].count > 0) {
                    if (queue[0].page->gait.medium != gait.medium) [[unlikely]] {
                        gait = queue[0].page->gait;
                        ballistics = retracing(kind, gait);
                    }
                    read_page(*queue[0].page, queue[0].count, ballistics);
                }
            };
            store_->flying().for_each_page(kind, [&](std::uint32_t first, std::uint32_t count) {
                push({&store_->flying().page_at(first), count});
            });
            for (std::size_t turn = 1; turn < queue.size(); ++turn) {
                push({});
            }
        }
    }

    SCREE_FLATTEN void read_sleepers() {
        Staging staging = begin_staging(0);
        store_->sleeping().for_each_near(centers_near_, [&](const Sleeper& sleeper) {
            if (staging.details) {
                carried_[staging.count] = sleeper.carried;
            }
            stage(staging, sleeper);
        });
        unstage(staging.count, 0);
    }

    SCREE_FLATTEN void read_chasers() {
        store_->chasing().for_each_magnet([&](std::uint64_t magnet) {
            Staging staging = begin_staging(magnet);
            store_->chasing().for_each_page(magnet,
                                            [&](const ChasePage& page, std::uint32_t count) {
                                                stage_page(staging, page, count);
                                            });
            unstage(staging.count, magnet);
        });
    }

    void flush() {
        if (block_.count > 0) {
            sink_(block_);
            block_.count = 0;
            block_.labels = nullptr;
        }
    }

private:
    struct QueuedPage {
        const FlightPage* page = nullptr;
        std::uint32_t count = 0;
    };

    /// All that `stage` reads for each item. As a local it stays in registers, where members would
    /// be read again after each store.
    struct Staging {
        Rect area;
        std::uint64_t magnet; ///< Zero for sleepers.
        bool details;         ///< The items' records will be read.
        std::size_t count = 0;
    };

    [[nodiscard]] Ballistics retracing(KindIndex kind, Gait gait) const {
        Ballistics ballistics =
            store_->kind_with(kind, gait).ballistics(store_->last_step(), *lattice_);
        // So that a retraced move is in world units, not subpixels.
        ballistics.travel_x = ballistics.travel_y = static_cast<float>(store_->last_step());
        return ballistics;
    }

    /// Appends centers that lie `offset` on from these coordinates.
    void convert(const std::int32_t* x, const std::int32_t* y, std::size_t count, Point offset,
                 float* to_x, float* to_y) const {
        const Kernels& kernels = store_->kernels();
        kernels.to_world({lattice_->x.origin() + offset.x, lattice_->x.subpixel()}, x, count,
                         to_x + block_.count);
        kernels.to_world({lattice_->y.origin() + offset.y, lattice_->y.subpixel()}, y, count,
                         to_y + block_.count);
    }

    void append(std::size_t count) {
        block_.count += count;
        if (block_.count >= flight_lanes) {
            flush();
        }
    }

    void take_noted_previous(std::size_t at, const ItemRecord& record) {
        if (store_->has_previous(record)) {
            block_.previous_x[at] = lattice_->x.to_world(record.previous.x);
            block_.previous_y[at] = lattice_->y.to_world(record.previous.y);
        }
    }

    void read_page(const FlightPage& page, std::uint32_t count, const Ballistics& ballistics) {
        const Point size = store_->kinds()[page.kind].size;
        const Rect corners{saturate(std::int64_t{area_.x0} - size.x + 1),
                           saturate(std::int64_t{area_.y0} - size.y + 1), area_.x1, area_.y1};
        LaneList list;
        const std::span<const std::uint8_t> lanes =
            reads_all_ ? std::span(all_lanes).first(count)
                       : pick_lanes(store_->kernels(), corners, page.lanes, count, list);
        const bool whole = lanes.size() == count;
        if (!whole) {
            for (std::size_t at = 0; at < lanes.size(); ++at) {
                staged_.x[at] = page.lanes.x[lanes[at]];
                staged_.y[at] = page.lanes.y[lanes[at]];
                staged_.vx[at] = page.lanes.vx[lanes[at]];
                staged_.vy[at] = page.lanes.vy[lanes[at]];
            }
        }
        last_was_whole_ = whole;
        if (!lanes.empty()) {
            read_lanes(page, lanes, whole ? page.lanes : staged_, ballistics);
        }
    }

    /// The hardware does not guess which page comes next. Each turn follows one more link, from a
    /// page to its labels to their records.
    void fetch(const QueuedPage& last, const QueuedPage& second, const QueuedPage& next) const {
        constexpr std::uint32_t line = 64 / sizeof(std::int32_t);
        const bool retraces = last_was_whole_ && wanted_.previous;
        if (last.count > 0) {
            prefetch(&last.page->labels);
            prefetch(&last.page->diverted);
        }
        if (retraces && second.count > 0) {
            second.page->diverted.for_each(second.count, [&](std::uint32_t lane) {
                prefetch(&second.page->labels->ids[lane]);
            });
        }
        for (std::uint32_t lane = 0; lane < next.count; lane += line) {
            prefetch(&next.page->lanes.x[lane]);
            prefetch(&next.page->lanes.y[lane]);
            if (retraces || (last_was_whole_ && wanted_.velocities)) {
                prefetch(&next.page->lanes.vx[lane]);
                prefetch(&next.page->lanes.vy[lane]);
            }
        }
        if (retraces && next.count > 0) {
            next.page->diverted.for_each(next.count, [&](std::uint32_t lane) {
                store_->prefetch_record(next.page->slot(lane));
            });
        }
    }

    /// `dense` holds those lanes of the page, side by side.
    void read_lanes(const FlightPage& page, std::span<const std::uint8_t> lanes,
                    const FlightLanes& dense, const Ballistics& ballistics) {
        if (lanes.size() == flight_lanes) {
            flush();
            block_.labels = page.labels;
        }
        const std::size_t first = block_.count;
        const std::size_t count = lanes.size();
        const Point to_center = store_->kinds()[page.kind].center_of({0, 0});
        convert(dense.x, dense.y, count, to_center, block_.x.data(), block_.y.data());
        std::fill_n(&block_.kinds[first], count, ItemKindId::from_bits(page.kind));
        if (wanted_.velocities) {
            std::copy_n(dense.vx, count, &block_.vx[first]);
            std::copy_n(dense.vy, count, &block_.vy[first]);
        }
        if (wanted_.previous) {
            retrace(page, lanes, dense, ballistics);
            take_diverted(page, lanes);
        }
        for (std::size_t at = 0; wanted_.labels && block_.labels == nullptr && at < count; ++at) {
            block_.ids[first + at] = page.labels->ids[lanes[at]];
            block_.user_data[first + at] = page.labels->user_data[lanes[at]];
        }
        append(count);
    }

    /// Corrects the previous centers that cannot be retraced.
    void take_diverted(const FlightPage& page, std::span<const std::uint8_t> lanes) {
        const auto take = [&](std::size_t at) {
            take_noted_previous(block_.count + at, store_->table()[page.slot(lanes[at])]);
        };
        if (last_was_whole_) {
            page.diverted.for_each(static_cast<std::uint32_t>(lanes.size()), take);
            return;
        }
        for (std::size_t at = 0; at < lanes.size(); ++at) {
            if (page.diverted.contains(lanes[at])) {
                take(at);
            }
        }
    }

    void retrace(const FlightPage& page, std::span<const std::uint8_t> lanes,
                 const FlightLanes& dense, const Ballistics& ballistics) {
        const std::size_t first = block_.count;
        if (page.runs == nullptr) {
            std::copy_n(&block_.x[first], lanes.size(), &block_.previous_x[first]);
            std::copy_n(&block_.y[first], lanes.size(), &block_.previous_y[first]);
            store_->kernels().retrace(ballistics, dense, lanes.size(), &block_.previous_x[first],
                                      &block_.previous_y[first]);
            return;
        }
        const bool whole = &dense == &page.lanes;
        for (std::size_t at = 0; !whole && at < lanes.size(); ++at) {
            staged_.x[at] = page.runs->previous_x[lanes[at]];
            staged_.y[at] = page.runs->previous_y[lanes[at]];
        }
        convert(whole ? page.runs->previous_x : staged_.x,
                whole ? page.runs->previous_y : staged_.y, lanes.size(),
                store_->kinds()[page.kind].center_of({0, 0}), block_.previous_x.data(),
                block_.previous_y.data());
    }

    [[nodiscard]] Staging begin_staging(std::uint64_t magnet) const {
        return {area_, magnet, wanted_.previous || wanted_.labels};
    }

    /// Takes a Sleeper or a Chaser, if it overlaps the area.
    template <class Item> void stage(Staging& staging, const Item& item) {
        const Rect& area = staging.area;
        const Point center = item.center;
        const bool well_inside =
            center.x > area.x0 && center.x < area.x1 && center.y > area.y0 && center.y < area.y1;
        if (!well_inside && !store_->kinds()[item.kind].box_at(center).overlaps(area)) {
            return;
        }
        staged_.x[staging.count] = center.x;
        staged_.y[staging.count] = center.y;
        kinds_[staging.count] = item.kind;
        if (staging.details) {
            slots_[staging.count] = item.slot;
            store_->prefetch_record(item.slot);
        }
        if (++staging.count == flight_lanes) {
            unstage(std::exchange(staging.count, 0), staging.magnet);
        }
    }

    /// A page that is wholly inside the area is copied as it is.
    void stage_page(Staging& staging, const ChasePage& page, std::uint32_t count) {
        LaneList list;
        const Kernels& kernels = store_->kernels();
        if (pick_lanes(kernels, area_.grown(-1, -1), page.lanes, count, list).size() < count) {
            for (const std::uint8_t lane :
                 pick_lanes(kernels, centers_near_, page.lanes, count, list)) {
                stage(staging, page.get(lane));
            }
            return;
        }
        if (staging.count + count >= flight_lanes) {
            unstage(std::exchange(staging.count, 0), staging.magnet);
        }
        std::copy_n(page.lanes.x, count, &staged_.x[staging.count]);
        std::copy_n(page.lanes.y, count, &staged_.y[staging.count]);
        std::copy_n(page.kinds.data(), count, &kinds_[staging.count]);
        for (std::uint32_t lane = 0; staging.details && lane < count; ++lane) {
            slots_[staging.count + lane] = page.slots[lane];
            store_->prefetch_record(page.slots[lane]);
        }
        staging.count += count;
    }

    SCREE_NOINLINE void unstage(std::size_t count, std::uint64_t magnet) {
        convert(staged_.x, staged_.y, count, {0, 0}, block_.x.data(), block_.y.data());
        const std::size_t first = block_.count;
        std::transform(kinds_.data(), kinds_.data() + count, &block_.kinds[first],
                       [](KindIndex kind) { return ItemKindId::from_bits(kind); });
        for (std::size_t index = 0; wanted_.velocities && index < count; ++index) {
            const Point center{staged_.x[index], staged_.y[index]};
            const Vec2 velocity =
                magnet != 0 ? chase_velocity(*lattice_, center, (*magnets_)[magnet]) : Vec2{};
            block_.vx[first + index] = velocity.x;
            block_.vy[first + index] = velocity.y;
        }
        const Vec2 subpixel{static_cast<float>(lattice_->x.subpixel()),
                            static_cast<float>(lattice_->y.subpixel())};
        for (std::size_t index = 0; wanted_.previous && index < count; ++index) {
            const std::size_t at = first + index;
            const Vec2 moved = last_move(index, magnet);
            block_.previous_x[at] = block_.x[at] - moved.x * subpixel.x;
            block_.previous_y[at] = block_.y[at] - moved.y * subpixel.y;
            take_noted_previous(at, store_->table()[slots_[index]]);
        }
        for (std::size_t index = 0; wanted_.labels && index < count; ++index) {
            const ItemRecord& record = store_->table()[slots_[index]];
            block_.ids[first + index] = record.id_in(slots_[index]);
            block_.user_data[first + index] = record.user_data;
        }
        append(count);
    }

    /// Of a staged item, in subpixels. Its record may know better.
    [[nodiscard]] Vec2 last_move(std::size_t index, std::uint64_t magnet) const {
        if (magnet == 0) {
            return {static_cast<float>(carried_[index].x), static_cast<float>(carried_[index].y)};
        }
        return store_->chasing().last_chase(magnet).move_to(*lattice_,
                                                            {staged_.x[index], staged_.y[index]});
    }

    const ItemStore* store_;
    const Magnets* magnets_;
    const Lattice* lattice_;
    Rect area_;
    Rect centers_near_; ///< Holds the center of every item that overlaps the area.
    WantedFields wanted_;
    Callback<const ItemBlock&> sink_;
    bool reads_all_;
    bool last_was_whole_ = true; ///< All of the latest page was in the area.

    // Of the staged sleepers or chasers.
    std::array<std::uint32_t, flight_lanes> slots_;
    std::array<KindIndex, flight_lanes> kinds_;
    std::array<Point, flight_lanes> carried_;

    FlightLanes staged_{};
    ItemBlock block_{};
};

} // namespace

void read_blocks(const ItemStore& store, const Magnets& magnets, const Rect& area,
                 WantedFields wanted, Callback<const ItemBlock&> sink) {
    ItemReader reader(store, magnets, area, wanted, sink);
    reader.read_free_items();
    reader.read_sleepers();
    reader.read_chasers();
    reader.flush();
}

} // namespace scree::detail
