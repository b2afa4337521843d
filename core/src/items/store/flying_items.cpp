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

} // namespace scree::detail
