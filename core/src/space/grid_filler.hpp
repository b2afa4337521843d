#pragma once

#include "space/box_grid.hpp"

#include <scree/geometry.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// Replaces the boxes of a grid, within what it has reserved, and leaves them unsorted. They are on
/// every layer, and if `crowds` they push each other by their areas.
class GridFiller {
public:
    GridFiller(BoxGrid& grid, bool crowds) : grid_(&grid), crowds_(crowds) {
        grid.shapes().clear();
    }

    /// Returns its index.
    std::size_t add(const Rect& rect, std::uint64_t id) {
        const std::uint32_t shape = shape_for({rect.width(), rect.height()});
        ++grid_->shapes()[shape].count;
        grid_->write(count_, rect.corner(), shape, id);
        return count_++;
    }

    /// The same for each that `is_wanted`, with the size of its `rect`, and faster.
    template <class Box, std::predicate<const Box&> IsWanted, std::invocable<const Box&> CornerOf>
    void add_each(std::span<const Box> boxes, IsWanted is_wanted, CornerOf corner_of) {
        std::int32_t* const xs = grid_->column(BoxGrid::x);
        std::int32_t* const ys = grid_->column(BoxGrid::y);
        std::int32_t* const shapes = grid_->column(BoxGrid::shape);
        std::int32_t* const low_ids = grid_->column(BoxGrid::id_low);
        std::int32_t* const high_ids = grid_->column(BoxGrid::id_high);
        std::size_t count = count_;
        for (auto box = boxes.begin(); box != boxes.end();) {
            const Point size{box->rect.width(), box->rect.height()};
            const std::uint32_t shape = shape_for(size);
            const std::size_t first = count;
            do {
                if (is_wanted(*box)) {
                    const Point corner = corner_of(*box);
                    const std::uint64_t id = box->id;
                    xs[count] = corner.x;
                    ys[count] = corner.y;
                    shapes[count] = static_cast<std::int32_t>(shape);
                    low_ids[count] = static_cast<std::int32_t>(id);
                    high_ids[count++] = static_cast<std::int32_t>(id >> 32U);
                }
            } while (++box != boxes.end() && Point{box->rect.width(), box->rect.height()} == size);
            grid_->shapes()[shape].count += static_cast<std::uint32_t>(count - first);
        }
        count_ = count;
    }

    void finish() { grid_->resize(count_); }

private:
    /// Most boxes have the size of some recent one.
    std::uint32_t shape_for(Point size) {
        std::vector<GridShape>& shapes = grid_->shapes();
        std::uint32_t& known = recent_[(static_cast<std::uint32_t>(size.x) * 0x9E3779B9U +
                                        static_cast<std::uint32_t>(size.y) * 0x85EBCA6BU) >>
                                       26U];
        if (known >= shapes.size() || Point{shapes[known].width, shapes[known].height} != size) {
            known = static_cast<std::uint32_t>(shapes.size());
            shapes.push_back({size.x, size.y,
                              1 / (static_cast<float>(size.x) * static_cast<float>(size.y)),
                              all_layers, crowds_ ? all_layers : 0, 0, 0, 0});
        }
        return known;
    }

    BoxGrid* grid_;
    bool crowds_;
    std::size_t count_ = 0;
    std::array<std::uint32_t, 64> recent_{};
};

} // namespace scree::detail
