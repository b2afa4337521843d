#include "items/store/flying_items.hpp"

namespace scree::detail {

const PointIndex* FlyingItems::index_for(const Rect& area) const {
    const auto fill = [&](PointIndex& index) {
        for (const std::uint32_t kind : kinds()) {
            for_each_page(
                static_cast<KindIndex>(kind), [&](std::uint32_t first, std::uint32_t count, bool) {
                    prefetch_below(first, false);
                    index.fill(first, page_at(first).lanes.x, page_at(first).lanes.y, count);
                });
        }
    };
    return empty() ? nullptr : index_.for_search(area, pages_.location_limit(), fill);
}

std::uint32_t FlyingItems::stack_for(KindIndex kind, Immersion immersion) {
    std::uint32_t last = no_index;
    for (std::uint32_t at = groups_[kind].first_stack; at != no_index; at = stacks_[at].next) {
        if (stacks_[at].immersion == immersion) {
            return at;
        }
        last = at;
    }
    stacks_.push_back({kind, immersion, no_index, {}, {}});
    const auto made = static_cast<std::uint32_t>(stacks_.size() - 1);
    return (last == no_index ? groups_[kind].first_stack : stacks_[last].next) = made;
}

void FlyingItems::scroll(Point by) {
    index_.forget();
    for (const std::uint32_t kind : kinds()) {
        change_each_page(static_cast<KindIndex>(kind),
                         [&](FlightPage& page, std::uint32_t count, bool) {
                             shift_lanes(page.lanes, count, by);
                             shift_lanes(page.previous, count, by);
                         });
    }
}

void FlyingItems::transfer(SnapshotStream& stream) {
    pages_.transfer(stream);
    labels_.transfer(stream);
    stream(stacks_, groups_);
    kinds_.transfer(stream);
    if (!stream.is_reading()) {
        return;
    }
    index_.forget();
    // A page's pointer may be to memory that has since been given up.
    for (const Stack& stack : stacks_) {
        std::uint32_t labels = stack.labels.top;
        pages_.for_each_page(stack.pages, [&](std::uint32_t index, std::uint32_t) {
            pages_.page(index).labels = &labels_.page(std::exchange(labels, labels_.below(labels)));
        });
    }
}

} // namespace scree::detail
