#include "tiles/occupancy_bitmap.hpp"

#include <algorithm>
#include <functional>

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

void OccupancyBitmap::add_windows(std::span<const std::int32_t> offsets,
                                  const std::int32_t* cells) {
    const auto add = [](std::uint8_t* bytes, std::uint32_t more) {
        std::uint32_t word = 0;
        std::memcpy(&word, bytes, sizeof word);
        word |= more;
        std::memcpy(bytes, &word, sizeof word);
    };
    std::uint8_t* const first = bytes_.data() + origin_;
    const std::ptrdiff_t stride = stride_;
    // Neighbours in the list may overlap, which stalls the CPU, so they are taken far apart.
    constexpr std::size_t apart = 16;
    for (std::size_t start = 0; start < apart; ++start) {
        for (std::size_t at = start; at < offsets.size(); at += apart) {
            std::uint8_t* const own = first + offsets[at];
            const auto bits = static_cast<std::uint32_t>(cells[at]);
            add(own - stride, bits << 4U & 0xF0F0F0F0U);
            add(own, bits);
            add(own + stride, bits >> 4U & 0x0F0F0F0FU);
        }
    }
}

void OccupancyBitmap::clear_windows(std::span<const std::int32_t> offsets) {
    if (bytes_.size() < 64 * offsets.size()) {
        std::ranges::fill(bytes_, 0);
        return;
    }
    for (const std::int32_t offset : offsets) {
        for (const std::int32_t aside : {-stride_, 0, stride_}) {
            std::fill_n(bytes_.data() + origin_ + offset + aside, sizeof(std::uint32_t), 0);
        }
    }
}

void OccupancyBitmap::set_ring(bool value) {
    assign({cells_.x0, cells_.y0, cells_.x1, cells_.y0 + 1}, value);
    assign({cells_.x0, cells_.y1 - 1, cells_.x1, cells_.y1}, value);
    assign({cells_.x0, cells_.y0, cells_.x0 + 1, cells_.y1}, value);
    assign({cells_.x1 - 1, cells_.y0, cells_.x1, cells_.y1}, value);
}

void OccupancyBitmap::scroll(Point by) {
    const Rect kept = cells_.clipped(cells_.moved({by.x, by.y}));
    if (kept.is_empty() || !is_allocated()) {
        std::ranges::fill(bytes_, 0);
        return;
    }
    // A new byte starts `skipped` columns into an old strip, and ends in the next one. The strips
    // are taken in the order that reads each before it is overwritten.
    const std::int32_t first = cells_.x0 >> 2;
    const std::int32_t last = (cells_.x1 - 1) >> 2;
    const unsigned skipped = static_cast<unsigned>(-by.x) & 3U;
    const auto rows = static_cast<std::size_t>(kept.height());
    static constexpr std::array<std::uint8_t, most_rows> blank{};
    // A strip before the first would overlap it.
    std::array<std::uint8_t, most_rows> before_first;
    const std::uint8_t* const first_rows = window_address(4 * first, kept.y0 - by.y);
    std::transform(first_rows, first_rows + rows, before_first.begin(),
                   [](std::uint8_t bits) { return static_cast<std::uint8_t>(bits << 4U); });
    const auto old_rows = [&](std::int32_t strip) -> const std::uint8_t* {
        if (strip == first - 1) {
            return before_first.data();
        }
        return strip < first || strip > last ? blank.data()
                                             : window_address(4 * strip, kept.y0 - by.y);
    };
    std::array<std::uint8_t, most_rows> moved;
    for (std::int32_t turn = 0; turn <= last - first; ++turn) {
        const std::int32_t strip = by.x > 0 ? last - turn : first + turn;
        const std::uint8_t* const low = old_rows(strip + (-by.x >> 2));
        const std::uint8_t* const high = old_rows(strip + (-by.x >> 2) + 1);
        std::transform(low, low + rows, high, moved.begin(),
                       [skipped](std::uint8_t a, std::uint8_t b) {
                           return static_cast<std::uint8_t>(a >> skipped | b << (4 - skipped));
                       });
        std::uint8_t* const top = bytes_.data() + (origin_ + offset_of(4 * strip, cells_.y0));
        std::fill_n(top, cells_.height(), 0);
        std::copy_n(moved.begin(), rows, top + (kept.y0 - cells_.y0));
    }
}

} // namespace scree::detail
