#include "references/huge_pages.hpp"

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace bench::reference {

void ask_for_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(__linux__) && defined(MADV_HUGEPAGE)
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    if (std::align(huge_page, huge_page, start, bytes) != nullptr) {
        (void)madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
    }
#endif
}

} // namespace bench::reference
