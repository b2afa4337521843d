#pragma once

#include "base/arena.hpp"
#include "base/hints.hpp"
#include "base/numbers.hpp"
#include "base/reserve.hpp"
#include "base/snapshot_stream.hpp"

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace scree::detail {

/// One owner's pages in a PagePool: all full but the top one.
struct PageStack {
    std::uint32_t top = no_index;
    std::uint32_t count = 0;
};

/// Pages of `Lanes` items each, lent to owners. A location is page * Lanes + lane.
template <std::default_initializable Page, std::size_t Lanes> class PagePool {
public:
    static constexpr auto lanes = static_cast<std::uint32_t>(Lanes);

    explicit PagePool(Arena& arena) : arena_(&arena) {}
    [[nodiscard]] Page& page(std::uint32_t index) { return *pages_[index]; }
    [[nodiscard]] const Page& page(std::uint32_t index) const { return *pages_[index]; }

    /// No location reaches this.
    [[nodiscard]] std::size_t location_limit() const { return pages_.size() * Lanes; }
    [[nodiscard]] std::size_t free_count() const { return free_count_; }

    /// Makes room for `count` more items, spread over at most `owners` stacks.
    void reserve(std::size_t count, std::size_t owners) {
        while (free_count_ < count / Lanes + owners) {
            arena_->expect((count / Lanes + owners - free_count_) * sizeof(Page));
            reserve_indexes(1);
            add_page(arena_->make<Page>());
        }
    }

    /// Makes pages of the memory of a free page of `other`, which gives it up for good.
    template <std::default_initializable Other, std::size_t OtherLanes>
    void take_page_from(PagePool<Other, OtherLanes>& other) {
        static_assert(alignof(Other) >= alignof(Page));
        constexpr std::size_t bytes = sizeof(Other);
        constexpr std::size_t count = bytes / sizeof(Page);
        reserve_indexes(count);
        auto* const memory = reinterpret_cast<Page*>(other.give_up());
        for (std::size_t index = 0; index < count; ++index) {
            add_page(new (memory + index) Page());
        }
    }

    /// The location of a new last item. Room must have been reserved.
    std::uint32_t push(PageStack& stack) {
        if (stack.count % lanes == 0) {
            const std::uint32_t fresh = acquire();
            below_[fresh] = stack.top;
            stack.top = fresh;
        }
        return stack.top * lanes + stack.count++ % lanes;
    }

    /// The location of the item that was last. It stays readable until the next push.
    std::uint32_t pop(PageStack& stack) {
        const std::uint32_t page = stack.top;
        const std::uint32_t lane = --stack.count % lanes;
        if (lane == 0) {
            stack.top = below_[page];
            release(page);
        }
        return page * lanes + lane;
    }

    /// Returns the top page, whatever it holds.
    void pop_page(PageStack& stack) {
        stack.count -= (stack.count - 1) % lanes;
        pop(stack);
    }

    /// For an owner that takes whole pages.
    Page& push_page(PageStack& stack) {
        const std::uint32_t location = push(stack);
        stack.count += lanes - 1;
        return page(location / lanes);
    }

    /// The page under this one in its stack, or `no_index`.
    [[nodiscard]] std::uint32_t below(std::uint32_t page) const { return below_[page]; }

    /// Calls `visit(page, items in it)` from the top down. It may pop that page.
    template <std::invocable<std::uint32_t, std::uint32_t> Visit>
    void for_each_page(const PageStack& stack, Visit visit) const {
        std::uint32_t count = (stack.count - 1) % lanes + 1;
        for (std::uint32_t page = stack.top; page != no_index; count = lanes) {
            visit(std::exchange(page, below_[page]), count);
        }
    }

    /// Starts to load the page that `for_each_page` visits after this one.
    void prefetch_below(std::uint32_t index) const {
        if (below_[index] != no_index) {
            const auto* const bytes = reinterpret_cast<const std::byte*>(&page(below_[index]));
            for (std::size_t offset = 0; offset < sizeof(Page); offset += 64) {
                prefetch(bytes + offset);
            }
        }
    }

    /// The pages that are lent, each at its own index. Owners transfer their stacks.
    void transfer(SnapshotStream& stream) {
        std::size_t left = stream.kept(static_cast<std::size_t>(std::ranges::count(is_lent_, 1)));
        if (stream.is_reading()) {
            std::ranges::fill(is_lent_, 0);
        }
        for (std::uint32_t index = 0; left > 0; --left, ++index) {
            while (index < is_lent_.size() && is_lent_[index] == 0 && !stream.is_reading()) {
                ++index;
            }
            index = stream.kept(index);
            make_page_at(index);
            stream(below_[index], page(index));
            if (stream.is_reading()) {
                is_lent_[index] = 1;
            }
        }
        if (stream.is_reading()) {
            relist_free_pages();
        }
    }

private:
    template <std::default_initializable, std::size_t> friend class PagePool;

    void reserve_indexes(std::size_t count) {
        reserve_for(below_, below_.size() + count);
        reserve_for(pages_, pages_.size() + count);
        reserve_for(is_lent_, is_lent_.size() + count);
    }
    void add_page(Page* page) {
        pages_.push_back(page);
        below_.push_back(no_index);
        is_lent_.push_back(0);
        release(static_cast<std::uint32_t>(below_.size() - 1));
    }
    /// If there is none, or it has been given up.
    void make_page_at(std::uint32_t index) {
        while (index >= pages_.size()) {
            reserve_indexes(1);
            add_page(arena_->make<Page>());
        }
        if (pages_[index] == nullptr) {
            pages_[index] = arena_->make<Page>();
            release(index);
        }
    }
    void relist_free_pages() {
        free_ = no_index;
        free_count_ = 0;
        for (std::uint32_t index = 0; index < pages_.size(); ++index) {
            if (pages_[index] != nullptr && is_lent_[index] == 0) {
                release(index);
            }
        }
    }
    Page* give_up() {
        const std::uint32_t page = acquire();
        is_lent_[page] = 0;
        return std::exchange(pages_[page], nullptr);
    }
    std::uint32_t acquire() {
        const std::uint32_t page = free_;
        is_lent_[page] = 1;
        free_ = below_[page];
        --free_count_;
        return page;
    }
    void release(std::uint32_t page) {
        is_lent_[page] = 0;
        below_[page] = free_;
        free_ = page;
        ++free_count_;
    }

    Arena* arena_;
    std::vector<Page*> pages_; ///< Null where one has been given up.
    std::vector<std::uint32_t> below_;
    std::vector<std::uint8_t> is_lent_;
    std::uint32_t free_ = no_index;
    std::size_t free_count_ = 0;
};

} // namespace scree::detail
