#include "references/targets.hpp"

#include <algorithm>
#include <numeric>

namespace bench::reference {

Targets::Targets(const Grid& tiles)
    : width_(tiles.width()), columns_(bucket_at(static_cast<float>(width_) * cell_side) + 2),
      rows_(bucket_at(static_cast<float>(tiles.height()) * cell_side) + 2),
      walls_(tiles.cells(), tiles.cells() + width_ * tiles.height()), cells_(walls_),
      starts_(static_cast<std::size_t>(columns_ * rows_) + 1) {}

void Targets::file(std::span<const scree::Vec2> centers) {
    static_assert(2 * hit_reach <= cell_side, "an enemy's reach is within 2 by 2 cells");
    const auto entry_of = [starts = starts_.data(), columns = columns_](scree::Vec2 center) {
        return starts + bucket_at(center.y) * columns + bucket_at(center.x);
    };
    std::ranges::copy(walls_, cells_.begin());
    std::ranges::fill(starts_, 0);
    std::uint8_t* const cells = cells_.data();
    const int width = width_;
    for (const scree::Vec2 center : centers) {
        ++*entry_of(center);
        std::uint8_t* const corner =
            cells + cell_at(center.y - hit_reach) * width + cell_at(center.x - hit_reach);
        corner[0] = corner[1] = corner[width] = corner[width + 1] = 1;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(centers.size());
    for (std::uint32_t enemy = 0; enemy < centers.size(); ++enemy) {
        sorted_[--*entry_of(centers[enemy])] = {centers[enemy], enemy};
    }
}

} // namespace bench::reference
