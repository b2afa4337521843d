#include "items/store/flying_items.hpp"

namespace scree::detail {

void FlyingItems::expect_search() {
    // Fewer items are passed over faster than the index is cleared.
    constexpr std::size_t least_indexed = 4096;
    ++searches_;
    if (grid_.is_valid() || pages_.location_limit() < least_indexed ||
        (!searched_often_ && searches_ <= searches_worth_an_index)) {
        return;
    }
    grid_.reset(pages_.location_limit());
    for (const std::uint32_t kind : kinds()) {
        for_each_page(static_cast<KindIndex>(kind), [&](std::uint32_t first, std::uint32_t count) {
            grid_.insert(first, page_at(first).lanes.x, page_at(first).lanes.y, count);
        });
    }
}

std::uint32_t FlyingItems::stack_for(KindIndex kind, Gait gait) {
    std::uint32_t last = no_index;
    for (std::uint32_t at = groups_[kind].first_stack; at != no_index; at = stacks_[at].next) {
        if (stacks_[at].gait == gait) {
            return at;
        }
        last = at;
    }
    stacks_.push_back({kind, gait, no_index, {}, {}, {}});
    const auto made = static_cast<std::uint32_t>(stacks_.size() - 1);
    return (last == no_index ? groups_[kind].first_stack : stacks_[last].next) = made;
}

void FlyingItems::scroll(Point by) {
    forget_places();
    for (const std::uint32_t kind : kinds()) {
        change_each_page(static_cast<KindIndex>(kind), [&](FlightPage& page, std::uint32_t count) {
            shift_lanes(page.lanes.x, count, by.x);
            shift_lanes(page.lanes.y, count, by.y);
            // The runs themselves are stale, and the next step finds them anew.
            if (page.runs != nullptr) {
                shift_lanes(page.runs->previous_x, count, by.x);
                shift_lanes(page.runs->previous_y, count, by.y);
            }
        });
    }
}

void FlyingItems::transfer(Image& image) {
    pages_.transfer(image);
    labels_.transfer(image);
    runs_.transfer(image);
    image(stacks_, groups_);
    kinds_.transfer(image);
    if (!image.is_reading()) {
        return;
    }
    forget_places();
    // A page's pointers may be to memory that has since been given up.
    for (const Stack& stack : stacks_) {
        std::uint32_t labels = stack.labels.top;
        std::uint32_t runs = stack.runs.top;
        pages_.for_each_page(stack.pages, [&](std::uint32_t index, std::uint32_t) {
            pages_.page(index).labels = &labels_.page(std::exchange(labels, labels_.below(labels)));
            if (stack.gait.slides) {
                pages_.page(index).runs = &runs_.page(std::exchange(runs, runs_.below(runs)));
            }
        });
    }
}

} // namespace scree::detail
