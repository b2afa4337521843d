#pragma once

#include "items/store/item_store.hpp"

#include <scree/callback.hpp>
#include <scree/items.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

struct LoggedHit {
    enum class Effect : std::uint8_t { none, pierces, ends };

    ItemHit hit;
    Effect effect;
};

/// What items have hit since the last step that succeeded.
class HitLog {
public:
    using List = std::vector<LoggedHit>;

    /// Comes before a pass, in which each thread adds to its own list.
    void expect_threads(std::size_t threads) { lists_.resize(threads); }
    [[nodiscard]] List& list_for(std::size_t thread) { return lists_[thread].list; }

    /// Comes between two passes, even if the first has failed. It tells the store who has pierced
    /// whom, which would not be safe while threads read that.
    void collect(ItemStore& store, bool has_failed = false);

    /// After this, `publish` cannot fail.
    void reserve_to_publish(std::vector<ItemHit>& hits);

    /// Moves the log into `hits`, in the order of ids. `complete` gets them while they are in the
    /// cache, some at a time.
    void publish(std::vector<ItemHit>& hits, Callback<std::span<ItemHit>> complete);

    void clear();

private:
    struct alignas(64) ThreadList {
        List list;
        std::size_t collected = 0;
    };

    /// Where a hit is in the lists.
    ///
    ///     63        36 35    28 27    0
    ///     | item's slot | thread | index |
    using Entry = std::uint64_t;

    std::vector<ThreadList> lists_;
    std::vector<Entry> order_; ///< Those of one item are in order of time.
    std::vector<Entry> spare_;
};

} // namespace scree::detail
