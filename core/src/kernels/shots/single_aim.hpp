#pragma once

// The search for the body that one homing shot turns to: the definition that aims.hpp must match.

#include "kernels/shots/chunks.hpp"

#include <cstddef>

namespace scree::detail {

/// To a box whose corner is so far from the point.
template <Lanes L>
SCREE_INLINE typename L::Floats squared_distance_to(typename L::Ints x, typename L::Ints y,
                                                    typename L::Ints width, typename L::Ints height,
                                                    float aspect) {
    const auto gap = [](typename L::Ints start, typename L::Ints size) SCREE_INLINE_LAMBDA {
        const auto ahead = L::to_floats(start);
        return L::greatest(L::greatest(ahead, L::to_floats(L::ints(0) - size) - ahead),
                           L::floats(0));
    };
    const auto across = gap(x, width);
    const auto down = gap(y, height) * L::floats(aspect);
    return across * across + down * down;
}

/// Takes that box, which is seen from the item, if it beats the aim. Returns false if it would, but
/// may not be hit.
template <Lanes L>
SCREE_INLINE bool offer_aim(const HomingJob& job, std::size_t lane, float distance_squared,
                            const Area& box, std::uint64_t body, Aims& aims) {
    if (distance_squared > aims.distance_squared[lane] ||
        (distance_squared == aims.distance_squared[lane] && body >= aims.body[lane])) {
        return true;
    }
    if ((job.has_pierced.bytes[lane / 8] >> lane % 8 & 1) != 0 &&
        !job.may_hit(job.context, lane, body)) {
        return false;
    }
    const auto center_x = box.min_x + (box.max_x - box.min_x) / 2;
    const auto center_y = box.min_y + (box.max_y - box.min_y) / 2;
    aims.x[lane] = static_cast<float>(center_x);
    aims.y[lane] = static_cast<float>(center_y) * job.aspect;
    aims.distance_squared[lane] = distance_squared;
    aims.body[lane] = body;
    return true;
}

/// A homing shot.
struct Seeker {
    std::size_t lane;
    std::int32_t x; ///< Of its center.
    std::int32_t y;
};

/// Among the boxes of a level. With `IsUniform`, they all have one shape.
template <Lanes L, bool IsUniform> class SingleAimSearch {
public:
    SCREE_INLINE SingleAimSearch(const HomingJob& job, const GridBoxes& boxes,
                                 const GridLevel& level, Aims& aims)
        : shapes_(boxes.shapes, boxes.shape_count, boxes.only_shape), job_(job), boxes_(boxes),
          level_(level), aims_(&aims) {}

    /// Offers every box that could beat the aim.
    SCREE_NOINLINE void search(const Seeker& from) const {
        const float& needed = aims_->distance_squared[from.lane];
        // What grows is how far it reaches into the level's bounds, which may be far away.
        const float outside = root_of(LaneValues<L, float>(squared_distance_to<L>(
            L::ints(level_.x.origin - from.x), L::ints(level_.y.origin - from.y),
            L::ints(level_.x.length), L::ints(level_.y.length), job_.aspect))[0]);
        const float extent =
            static_cast<float>(level_.x.length) +
            static_cast<float>(level_.y.length) * job_.aspect +
            (static_cast<float>(boxes_.slack) + float_rounding) * (1 + job_.aspect);
        for (float depth = first_radius();; depth *= 2) {
            const float radius = outside + depth;
            offer_within(from, needed < radius * radius ? root_of(needed) : radius);
            if (depth > extent || needed <= radius * radius) {
                return;
            }
        }
    }

protected:
    using Floats = typename L::Floats;
    using Ints = typename L::Ints;

    static constexpr float unused = 0x1p127F; ///< Past any range.

    /// What measuring needs. As a local, it cannot alias the stores.
    struct Gauge {
        /// From a point to the first `count` boxes from `first` on. The other lanes are `unused`.
        [[nodiscard]] SCREE_INLINE Floats distances(std::int32_t from_x, std::int32_t from_y,
                                                    std::uint32_t first, std::int32_t count) const {
            const Ints x = L::load(xs + first) - L::ints(from_x);
            const Ints y = L::load(ys + first) - L::ints(from_y);
            auto is_box = L::to_floats(L::load(lane_numbers)) < L::to_floats(L::ints(count));
            Ints width = L::ints(only.width);
            Ints height = L::ints(only.height);
            if constexpr (!IsUniform) {
                const auto shape = (*shapes)[L::load(shape_words + first) & L::ints(shape_bits)];
                is_box = is_box && is_nonzero<L>(shape.ints(offsetof(GridShape, layers)) &
                                                 L::ints(static_cast<std::int32_t>(layers)));
                width = shape.ints(offsetof(GridShape, width));
                height = shape.ints(offsetof(GridShape, height));
            }
            return L::select(is_box, squared_distance_to<L>(x, y, width, height, aspect),
                             L::floats(unused));
        }

        const std::int32_t* xs;
        const std::int32_t* ys;
        const std::int32_t* shape_words;
        const LaneTable<L, GridShape>* shapes;
        GridShape only;
        std::uint32_t layers;
        float aspect;
    };

    [[nodiscard]] SCREE_INLINE Gauge make_gauge() const {
        return {boxes_.x,
                boxes_.y,
                boxes_.shape,
                &shapes_,
                boxes_.shapes[IsUniform ? boxes_.only_shape : 0],
                job_.layers,
                job_.aspect};
    }

    [[nodiscard]] SCREE_INLINE const GridShape& shape_of(std::uint32_t index) const {
        return boxes_
            .shapes[IsUniform ? boxes_.only_shape
                              : static_cast<std::size_t>(boxes_.shape[index] & shape_bits)];
    }

    /// Over half of a cell's mean side, so that it mostly holds a box.
    [[nodiscard]] SCREE_INLINE float first_radius() const {
        return static_cast<float>(0.32 * (cell_length<L>(level_.x) + cell_length<L>(level_.y)));
    }

    SCREE_INLINE bool offer(const Seeker& from, std::uint32_t index, float distance) const {
        const GridShape& shape = shape_of(index);
        const std::int32_t x = boxes_.x[index] - from.x;
        const std::int32_t y = boxes_.y[index] - from.y;
        const auto half = [index](const std::int32_t* halves) SCREE_INLINE_LAMBDA {
            return std::uint64_t{static_cast<std::uint32_t>(halves[index])};
        };
        return offer_aim<L>(job_, from.lane, distance, {x, y, x + shape.width, y + shape.height},
                            half(boxes_.id_high) << 32U | half(boxes_.id), *aims_);
    }

    LaneTable<L, GridShape> shapes_;
    HomingJob job_; ///< Copies cannot alias the stores.
    GridBoxes boxes_;
    GridLevel level_;
    Aims* aims_;

private:
    [[nodiscard]] SCREE_INLINE static float root_of(float value) {
        return LaneValues<L, float>(L::root(L::floats(value)))[0];
    }

    /// It takes the rows from the item's own outwards, and of each only what is within the circle
    /// through the nearest so far.
    SCREE_INLINE void offer_within(const Seeker& from, float radius) const {
        const auto cells = [&](const GridAxis& axis, std::int64_t center, float length,
                               std::int32_t largest) SCREE_INLINE_LAMBDA {
            const auto reach =
                static_cast<std::int64_t>(length < 0x1p32F ? length * 1.0001F : 0x1p32F) + 2 +
                boxes_.slack;
            return cell_range<L>(axis, center - reach, center + reach, largest);
        };
        const CellRange columns = cells(level_.x, from.x, radius, level_.largest_x);
        const CellRange rows = cells(level_.y, from.y, radius / job_.aspect, level_.largest_y);
        const Gauge gauge = make_gauge();
        const auto offer_range = [&](std::uint32_t first, std::uint32_t end) SCREE_INLINE_LAMBDA {
            for (; first < end; first += L::width) {
                const Floats found =
                    gauge.distances(from.x, from.y, first, static_cast<std::int32_t>(end - first));
                const LaneValues<L, float> each(found);
                for_each_lane<L>(found <= L::floats(aims_->distance_squared[from.lane]),
                                 [&](std::size_t box) SCREE_INLINE_LAMBDA {
                                     offer(from, first + static_cast<std::uint32_t>(box),
                                           each[box]);
                                 });
            }
            return true;
        };
        if (columns.count == 0 || rows.count < 4 || winds_round<L>(level_, columns, rows)) {
            visit_cells<L>(level_, boxes_.starts, columns, rows, offer_range);
            return;
        }
        const auto height = static_cast<float>(cell_length<L>(level_.y));
        const float down = static_cast<float>(std::int64_t{from.y} - level_.y.origin);
        const float margin = static_cast<float>(boxes_.slack) + float_rounding + height / 32;
        const auto offer_row = [&](std::uint32_t row) SCREE_INLINE_LAMBDA {
            const float top = static_cast<float>(row) * height - down;
            const float above = -top - height - static_cast<float>(level_.largest_y);
            const float apart = (top > above ? top : above) - margin;
            const float gap = apart > 0 ? apart * job_.aspect : 0;
            const float needed = aims_->distance_squared[from.lane];
            const float left =
                (needed < radius * radius ? needed : radius * radius) * 1.0001F - gap * gap;
            return left >= 0 &&
                   visit_cells<L>(level_, boxes_.starts,
                                  cells(level_.x, from.x, root_of(left), level_.largest_x),
                                  {row, 1}, offer_range);
        };
        const std::uint32_t end = rows.first + rows.count;
        const float own = down / height;
        const std::uint32_t middle = own <= static_cast<float>(rows.first) ? rows.first
                                     : own >= static_cast<float>(end)
                                         ? end
                                         : static_cast<std::uint32_t>(own);
        for (std::uint32_t row = middle; row < end && offer_row(row); ++row) {
        }
        for (std::uint32_t row = middle; row > rows.first && offer_row(row - 1); --row) {
        }
    }
};

} // namespace scree::detail
