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
            put(columns_->user_data, bodies_->details(body).user_data);
            put(columns_->tags, tag_at(body.rect));
        }
    }

    void add_agent(std::uint32_t index) {
        if (!columns_->centers.empty()) {
            columns_->centers[count_] =
                bodies_->lattice().to_world(agents_->grid().rect_of(index).center());
        }
        add_agents({&index, 1});
    }

    /// All but their centers.
    void add_agents(std::span<const std::uint32_t> indexes) {
        const std::size_t first = std::exchange(count_, count_ + indexes.size());
        indexes = indexes.first(std::min(indexes.size(), room_ - std::min(first, room_)));
        const BoxGrid& grid = agents_->grid();
        const auto put = [&](auto column, auto value_at) {
            if (!column.empty() && !indexes.empty()) {
                std::ranges::transform(indexes, &column[first], value_at);
            }
        };
        put(columns_->velocities,
            [&](std::uint32_t index) { return agents_->vector(AgentStore::velocity_x, index); });
        put(columns_->ids,
            [&](std::uint32_t index) { return BodyId::from_bits(grid.id_of(index)); });
        put(columns_->kinds, [&](std::uint32_t index) {
            return AgentKindId::from_bits(static_cast<std::uint32_t>(grid.shape_index(index)));
        });
        put(columns_->user_data,
            [&](std::uint32_t index) { return agents_->user_data(grid.id_of(index)); });
        put(columns_->tags, [&](std::uint32_t index) { return tag_at(grid.rect_of(index)); });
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
            pick(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end));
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
        flush();
    }

private:
    static constexpr std::uint32_t batch = 256;

    void pick(std::uint32_t first, std::uint32_t end) {
        while (first < end) {
            const std::uint32_t stop = std::min(end, first + batch - count_);
            list(first, stop);
            first = stop;
            if (count_ > batch * 3 / 4) {
                flush();
            }
        }
    }

    SCREE_NOINLINE void list(std::uint32_t first, std::uint32_t end) {
        const BoxGrid& grid = world_->agents().grid();
        const GridBoxes boxes = grid.boxes();
        const std::int32_t* const previous_x = grid.column(AgentStore::previous_x);
        const std::int32_t* const previous_y = grid.column(AgentStore::previous_y);
        const Rect area = area_;
        const Layers layers = layers_;
        const std::uint32_t ignored = ignored_;
        std::uint32_t count = count_;
        for (std::uint32_t index = first; index < end; ++index) {
            const GridShape& shape = boxes.shapes[boxes.shape[index] & shape_bits];
            const Rect box =
                Rect::at({boxes.x[index], boxes.y[index]}, {shape.width, shape.height});
            indexes_[count] = index;
            trails_[0][count] = box.x0 + (shape.width >> 1);
            trails_[1][count] = box.y0 + (shape.height >> 1);
            trails_[2][count] = previous_x[index] + (shape.width >> 1);
            trails_[3][count] = previous_y[index] + (shape.height >> 1);
            count += unsigned{box.overlaps(area)} & unsigned{(shape.layers & layers) != 0} &
                     unsigned{index != ignored};
        }
        count_ = count;
    }

    void flush() {
        const Lattice& lattice = world_->lattice();
        if (const std::span<Vec2> centers = writer_->next_centers(); !centers.empty()) {
            world_->kernels().interpolate(
                {lattice.x.origin(), lattice.x.subpixel()},
                {lattice.y.origin(), lattice.y.subpixel()},
                {trails_[0].data(), trails_[1].data(), trails_[2].data(), trails_[3].data()},
                std::min<std::size_t>(count_, centers.size()), back_, &centers.data()->x);
        }
        writer_->add_agents({indexes_.data(), std::exchange(count_, 0)});
    }

    const CollisionWorld* world_;
    Rect area_;
    Layers layers_;
    std::uint32_t ignored_;
    float back_;
    BodyWriter* writer_;
    std::uint32_t count_ = 0;
    std::array<std::uint32_t, batch> indexes_;
    std::array<std::array<std::int32_t, batch>, 4> trails_; ///< Their centers, as Trails has them.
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
