#pragma once

#include "items/kind.hpp"

#include <cstdint>
#include <map>
#include <set>
#include <utility>

namespace scree::detail {

/// Which released items ignore which magnets, and until when.
class Shuns {
public:
    /// An item's slot and a magnet's id.
    using Pair = std::pair<std::uint32_t, std::uint64_t>;

    [[nodiscard]] const std::map<Pair, Ticks>& ends() const { return ends_; }
    [[nodiscard]] bool contains(Pair pair) const { return ends_.contains(pair); }

    /// Changes nothing if it throws.
    void add(Pair pair, Ticks until) {
        std::set<std::pair<Ticks, Pair>> entry{{until, pair}};
        if (ends_.emplace(pair, until).second) {
            by_end_.merge(entry);
        }
    }

    /// A pair whose time is up, or null.
    [[nodiscard]] const Pair* due(Ticks now) const {
        return !by_end_.empty() && by_end_.begin()->first <= now ? &by_end_.begin()->second
                                                                 : nullptr;
    }

    void erase(Pair pair) {
        const auto entry = ends_.find(pair);
        by_end_.erase({entry->second, pair});
        ends_.erase(entry);
    }

    void erase_item(std::uint32_t slot) {
        for (auto entry = ends_.lower_bound({slot, 0});
             entry != ends_.end() && entry->first.first == slot;) {
            erase((entry++)->first);
        }
    }

private:
    std::map<Pair, Ticks> ends_;
    std::set<std::pair<Ticks, Pair>> by_end_;
};

} // namespace scree::detail
