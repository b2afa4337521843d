#include "base/arena.hpp"

#include "base/hints.hpp"
#include "base/reserve.hpp"

#include <algorithm>
#include <utility>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace scree::detail {

void ask_for_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(__linux__) && defined(MADV_HUGEPAGE)
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    if (std::align(huge_page, huge_page, start, bytes) != nullptr) {
        (void)madvise(start, bytes / huge_page * huge_page,
                      MADV_HUGEPAGE); // A refusal is harmless.
    }
#endif
}

SCREE_NOINLINE void* Arena::allocate(std::size_t bytes) {
    if (bytes > left_) {
        // A fortieth of the total keeps both the number of slabs and the unused part small.
        const std::size_t size =
            std::max({bytes, expected_, total_ / 40, std::size_t{64} << 10U}) + 64;
        reserve_one_more(slabs_);
        next_ = slabs_.emplace_back(new std::byte[size]).get();
        left_ = size;
        total_ += size;
        ask_for_huge_pages(next_, size);
        std::align(64, bytes, next_, left_);
    }
    expected_ -= std::min(expected_, bytes);
    left_ -= bytes;
    return std::exchange(next_, static_cast<std::byte*>(next_) + bytes);
}

} // namespace scree::detail
