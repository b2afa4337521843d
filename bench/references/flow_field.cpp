#include "references/flow_field.hpp"

#include <algorithm>

namespace bench::reference {

FlowField::FlowField(const Grid& tiles, int side)
    : width_(tiles.width()), side_(side), middle_(static_cast<float>(side) * cell_side / 2),
      inset_(middle_ - cell_side / 2),
      blank_(static_cast<std::size_t>(width_ * tiles.height()), blocked), distances_(blank_),
      queue_(blank_.size()) {
    update(tiles, {{2, 2}, width_ - 4, tiles.height() - 4});
}

void FlowField::update(const Grid& tiles, scree::CellRect cells) {
    const scree::Cell first = cells.first - scree::Cell{side_ - 1, side_ - 1};
    for (int row = first.row; row < cells.first.row + cells.height; ++row) {
        for (int column = first.column; column < cells.first.column + cells.width; ++column) {
            bool fits = true;
            for (int i = 0; fits && i < side_ * side_; ++i) {
                fits = !tiles.is_solid(column + i % side_, row + i / side_);
            }
            blank_.data()[row * width_ + column] = fits ? unreached : blocked;
        }
    }
}

void FlowField::build(scree::Cell goal, std::optional<scree::Vec2> follower) {
    std::ranges::copy(blank_, distances_.begin());
    std::uint16_t* const distances = distances_.data();
    int* tail = queue_.data();
    const auto reach = [&](int square, int steps) {
        if (distances[square] == unreached) {
            distances[square] = static_cast<std::uint16_t>(steps);
            *tail++ = square;
        }
    };
    for (int i = 0; i < side_ * side_; ++i) {
        reach((goal.row - i / side_) * width_ + goal.column - i % side_, 0);
    }
    constexpr int room_to_stray = 8;
    const int width = width_;
    const std::uint16_t* const last = distances + (follower ? square_at(*follower) : 0);
    for (const int* head = queue_.data(); head != tail; ++head) {
        const int square = *head;
        const int steps = distances[square] + 1;
        if (steps > *last + room_to_stray) {
            break;
        }
        reach(square - 1, steps);
        reach(square + 1, steps);
        reach(square - width, steps);
        reach(square + width, steps);
    }
}

} // namespace bench::reference
