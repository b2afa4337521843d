#include "tiles/occupancy_bitmap.hpp"

#include <algorithm>

namespace scree::detail {

OccupancyBitmap::OccupancyBitmap(const Rect& map_cells)
    : cells_(map_cells.swept({0, -sky_rows}).grown(1, 1)),
      // A window may start on the last row, and the kernels need a multiple of four.
      stride_((cells_.height() + 7 + 3) & ~3),
      origin_(-std::ptrdiff_t{cells_.x0 >> 2} * stride_ - cells_.y0) {
    const std::int32_t strips = ((cells_.x1 - 1) >> 2) - (cells_.x0 >> 2) + 1;
    bytes_.resize(static_cast<std::size_t>(strips) * static_cast<std::size_t>(stride_) +
                  longest_read);
}

std::size_t OccupancyBitmap::assign(const Rect& range, bool value) {
    const Rect part = range.clipped(cells_);
    if (part.is_empty()) {
        return 0;
    }
    std::size_t changed = 0;
    for (std::int32_t column = std::max(part.x0 - 4, cells_.x0) & ~3; column < part.x1;
         column += 4) {
        const unsigned columns =
            (1U << std::min(part.x1 - column, 8)) - (1U << std::max(part.x0 - column, 0));
        std::uint8_t* const strip =
            bytes_.data() + (origin_ + std::ptrdiff_t{column >> 2} * stride_ + part.y0);
        for (std::int32_t row = 0; row < part.height(); ++row) {
            const auto byte =
                static_cast<std::uint8_t>(value ? strip[row] | columns : strip[row] & ~columns);
            changed += byte != strip[row] ? 1U : 0U;
            strip[row] = byte;
        }
    }
    return changed;
}

void OccupancyBitmap::set_ring() {
    assign({cells_.x0, cells_.y0, cells_.x1, cells_.y0 + 1}, true);
    assign({cells_.x0, cells_.y1 - 1, cells_.x1, cells_.y1}, true);
    assign({cells_.x0, cells_.y0, cells_.x0 + 1, cells_.y1}, true);
    assign({cells_.x1 - 1, cells_.y0, cells_.x1, cells_.y1}, true);
}

void OccupancyBitmap::clear() {
    std::fill(bytes_.begin(), bytes_.end(), std::uint8_t{0});
}

} // namespace scree::detail
