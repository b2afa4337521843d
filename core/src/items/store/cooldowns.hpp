#pragma once

#include "base/byte_reader.hpp"
#include "items/ticks.hpp"

#include <concepts>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

namespace scree::detail {

/// Which released items ignore which magnets, and until when.
class Cooldowns {
public:
    /// An item's slot and a magnet's id.
    using Pair = std::pair<std::uint32_t, std::uint64_t>;

    [[nodiscard]] bool empty() const { return ends_.empty(); }
    [[nodiscard]] bool contains(Pair pair) const { return ends_.contains(pair); }

    /// Changes nothing if it throws.
    void add(Pair pair, Ticks until) {
        std::set<std::pair<Ticks, Pair>> entry{{until, pair}};
        if (ends_.emplace(pair, until).second) {
            by_end_.merge(entry);
        }
    }

    /// Calls `visit(magnet)` for each cooldown whose time is up, and then forgets it.
    template <std::invocable<std::uint64_t> Visit> void drain_ended(Ticks now, Visit visit) {
        while (!by_end_.empty() && by_end_.begin()->first <= now) {
            visit(by_end_.begin()->second.second);
            erase(by_end_.begin()->second);
        }
    }

    void erase_item(std::uint32_t slot) {
        for (auto entry = ends_.lower_bound({slot, 0});
             entry != ends_.end() && entry->first.first == slot;) {
            erase((entry++)->first);
        }
    }

    void save(ByteWriter& out) const {
        out.count(ends_.size());
        for (const auto& [pair, until] : ends_) {
            out(pair.first, pair.second, until);
        }
    }

    /// `accept(slot)` returns whether there is such an item.
    template <std::predicate<std::uint32_t> Accept> Status load(ByteReader& in, Accept accept) {
        constexpr std::size_t saved_size = 20;
        for (std::uint32_t left = in.count(saved_size, no_index); left > 0; --left) {
            Pair pair;
            Ticks until = 0;
            in(pair.first, pair.second, until);
            SCREE_TRY(in.expect(accept(pair.first), "a deadline is for an item that is not there"));
            add(pair, until);
        }
        return in.status();
    }

private:
    void erase(Pair pair) {
        const auto entry = ends_.find(pair);
        by_end_.erase({entry->second, pair});
        ends_.erase(entry);
    }

    std::map<Pair, Ticks> ends_;
    std::set<std::pair<Ticks, Pair>> by_end_;
};

} // namespace scree::detail
