#include "agents/body_reading.hpp"

#include "base/hints.hpp"
#include "base/reserve.hpp"
#include "bodies/placement.hpp"
#include "bodies/queries.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <span>

namespace scree::detail {
namespace {

/// Of the shortest that is not empty, or zero.
std::size_t room_in(const BodyColumns& columns) {
    std::size_t least = ~std::size_t{0};
    for (const std::size_t size :
         {columns.centers.size(), columns.velocities.size(), columns.ids.size(),
          columns.kinds.size(), columns.user_data.size(), columns.tags.size()}) {
        least = std::min(least, size - 1); // An empty one wraps around.
    }
    return least + 1;
}

/// Writes bodies into the game's columns, as far as those reach, and counts them.
class BodyWriter {
public:
    BodyWriter(const BodyStore& bodies, const BodyColumns& columns)
        : bodies_(&bodies), agents_(&bodies.world().agents()), columns_(&columns),
          room_(room_in(columns)) {}

    [[nodiscard]] std::size_t count() const { return count_; }

    void add(const Body& body) {
        if (const std::size_t row = count_++; row < room_) {
            const auto put = [row](auto column, auto value) {
                if (!column.empty()) {
                    column[row] = value;
                }
            };
            put(columns_->centers, box_of(bodies_->lattice(), body).center());
            put(columns_->velocities, Vec2{});
            put(columns_->ids, BodyId::from_bits(body.id));
            put(columns_->kinds, AgentKindId{});
            put(columns_->user_data, bodies_->user_data(body));
            put(columns_->tags, tag_at(body.rect));
        }
    }

    void add_agent(std::uint32_t index) {
        if (!columns_->centers.empty()) {
            columns_->centers[count_] =
                bodies_->lattice().to_world(agents_->grid().rect_of(index).center());
        }
        const std::uint8_t lane = 0;
        add_agents(index, {&lane, 1});
    }

    /// All but the centers of those at `first` plus each lane.
    void add_agents(std::size_t first, std::span<const std::uint8_t> lanes) {
        const std::size_t row = std::exchange(count_, count_ + lanes.size());
        lanes = lanes.first(std::min(lanes.size(), room_ - std::min(row, room_)));
        const BoxGrid& grid = agents_->grid();
        const auto put = [&](auto column, auto value_at) {
            if (!column.empty() && !lanes.empty()) {
                std::ranges::transform(lanes, &column[row],
                                       [&](std::uint8_t lane) { return value_at(first + lane); });
            }
        };
        put(columns_->velocities,
            [&](std::size_t index) { return agents_->vector(AgentStore::velocity_x, index); });
        put(columns_->ids, [&](std::size_t index) { return BodyId::from_bits(grid.id_of(index)); });
        put(columns_->kinds, [&](std::size_t index) {
            return AgentKindId::from_bits(static_cast<std::uint32_t>(grid.shape_index(index)));
        });
        put(columns_->user_data,
            [&](std::size_t index) { return agents_->user_data(grid.id_of(index)); });
        put(columns_->tags, [&](std::size_t index) { return tag_at(grid.rect_of(index)); });
    }

    /// Where the next centers go. It is empty if they are not wanted.
    [[nodiscard]] std::span<Vec2> next_centers() const {
        return columns_->centers.empty() || count_ >= room_
                   ? std::span<Vec2>{}
                   : columns_->centers.subspan(count_, room_ - count_);
    }

private:
    [[nodiscard]] std::uint8_t tag_at(const Rect& box) const {
        return bodies_->world().tiles().tile_at(bodies_->lattice().cell_at(box.center())).tag();
    }

    const BodyStore* bodies_;
    const AgentStore* agents_;
    const BodyColumns* columns_;
    std::size_t room_;
    std::size_t count_ = 0;
};

/// Picks the agents in an area, and writes them a batch at a time.
class AgentPicker {
public:
    AgentPicker(const CollisionWorld& world, const Rect& area, const Filter& filter, float alpha,
                BodyWriter& writer)
        : world_(&world), area_(area), layers_(filter.layers),
          ignored_(world.agents().index_of(filter.ignore.bits())), back_(1 - alpha),
          writer_(&writer) {}

    void pick_all() {
        const BoxGrid& grid = world_->agents().grid();
        const bool takes_all = area_.contains(grid.bounds());
        const auto pick_range = [this](std::size_t first, std::size_t end) {
            pick(first, end);
            return true;
        };
        for (const GridLevel& level : grid.levels()) {
            if ((level.layers & layers_) != 0) {
                takes_all ? pick_range(grid.first_of(level), grid.end_of(level))
                          : grid.visit_ranges(level, area_, pick_range);
            }
        }
        world_->agents().visit_strays(
            area_, layers_, [&](std::uint32_t index) { return pick_range(index, index + 1); });
    }

private:
    void pick(std::size_t first, std::size_t end) {
        if (first <= ignored_ && ignored_ < end) {
            pick_batches(first, ignored_);
            first = ignored_ + std::size_t{1};
        }
        pick_batches(first, end);
    }

    void pick_batches(std::size_t first, std::size_t end) {
        const BoxGrid& grid = world_->agents().grid();
        const PickJob job{grid.boxes(),
                          grid.column(AgentStore::previous_x),
                          grid.column(AgentStore::previous_y),
                          {area_.x0, area_.y0, area_.x1, area_.y1},
                          static_cast<std::int32_t>(layers_)};
        CenterLanes centers;
        LaneList picked;
        for (; first < end; first += actor_lanes) {
            const std::size_t tested = std::min(actor_lanes, end - first);
            const std::span lanes(
                picked.lanes, world_->kernels().pick_agents(job, first, tested, centers, picked));
            for (std::size_t at = 0; lanes.size() < tested && at < lanes.size(); ++at) {
                centers.x[at] = centers.x[lanes[at]];
                centers.y[at] = centers.y[lanes[at]];
                centers.previous_x[at] = centers.previous_x[lanes[at]];
                centers.previous_y[at] = centers.previous_y[lanes[at]];
            }
            write_centers(centers, lanes.size());
            writer_->add_agents(first, lanes);
        }
    }

    void write_centers(const CenterLanes& from, std::size_t count) const {
        const Lattice& lattice = world_->lattice();
        if (const std::span<Vec2> to = writer_->next_centers(); !to.empty()) {
            world_->kernels().interpolate({lattice.x.origin(), lattice.x.subpixel()},
                                          {lattice.y.origin(), lattice.y.subpixel()},
                                          {from.x, from.y, from.previous_x, from.previous_y},
                                          std::min(count, to.size()), back_, &to.data()->x);
        }
    }

    const CollisionWorld* world_;
    Rect area_;
    Layers layers_;
    std::uint32_t ignored_;
    float back_;
    BodyWriter* writer_;
};

} // namespace

std::size_t BodyReader::read(Box area, const BodyColumns& columns, float alpha,
                             const Filter& filter) const {
    const CollisionWorld& world = bodies_->world();
    const Rect interior = interior_of(world, area);
    BodyWriter writer(*bodies_, columns);
    if ((world.agents().layers() & filter.layers) != 0) {
        AgentPicker(world, interior, filter, alpha, writer).pick_all();
    }
    const CollisionView plain(world, {.layers = filter.layers,
                                      .ignore = filter.ignore.bits(),
                                      .one_way = filter.one_way,
                                      .actors = true,
                                      .sensors = filter.sensors});
    plain.visit_bodies(interior, [&](const Obstacle& body) {
        writer.add((*bodies_)[body.body]);
        return true;
    });
    return writer.count();
}

std::size_t BodyReader::find(Reach reach, const BodyColumns& columns, const Filter& filter) const {
    const CollisionWorld& world = bodies_->world();
    const std::size_t wanted =
        std::min(room_in(columns), world.agents().size() + bodies_->slots().size());
    std::array<FoundBody, 64> few;
    std::vector<FoundBody> many;
    const auto swap_with_spare = [&] {
        const std::lock_guard lock(borrowing_);
        many.swap(spare_);
    };
    if (wanted > few.size()) {
        swap_with_spare();
        grow_to_hold(many, wanted - 1);
    }
    const std::span<FoundBody> nearest(wanted > few.size() ? many.data() : few.data(), wanted);
    const std::size_t count = find_nearest(world, world.lattice().to_point(reach.center),
                                           to_double(reach.range), reach.in_sight, filter, nearest);

    BodyWriter writer(*bodies_, columns);
    for (const FoundBody& found : nearest.first(count)) {
        found.agent != no_index ? writer.add_agent(found.agent) : writer.add((*bodies_)[found.id]);
    }
    if (wanted > few.size()) {
        swap_with_spare();
    }
    return count;
}

} // namespace scree::detail
