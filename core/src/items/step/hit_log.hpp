#pragma once

#include "items/store/item_store.hpp"

#include <scree/items.hpp>

#include <cstdint>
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

    /// Comes between two passes, even if the first failed. It tells the store who has pierced whom,
    /// which would not be safe while threads read that.
    void collect(ItemStore& store);

    /// After this, `publish` cannot fail.
    void reserve_to_publish(std::vector<ItemHit>& hits);

    /// Moves the log into `hits`, in the order of ids.
    void publish(std::vector<ItemHit>& hits);

    void clear() {
        for (ThreadList& thread : lists_) {
            thread.list.clear();
        }
        collected_.clear();
    }

private:
    struct alignas(64) ThreadList {
        List list;
    };

    std::vector<ThreadList> lists_;
    std::vector<ItemHit> collected_;   ///< Those of one item are in order of time.
    std::vector<std::uint64_t> order_; ///< Each is a slot, above an index in `collected_`.
    std::vector<std::uint64_t> spare_;
};

} // namespace scree::detail
