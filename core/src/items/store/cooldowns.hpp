#pragma once

#include "base/byte_reader.hpp"
#include "base/snapshot_stream.hpp"
#include "items/rules/magnets.hpp"
#include "items/rules/ticks.hpp"

#include <concepts>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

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
        std::set<std::pair<std::uint64_t, std::uint32_t>> reversed{{pair.second, pair.first}};
        if (ends_.emplace(pair, until).second) {
            by_end_.merge(entry);
            by_magnet_.merge(reversed);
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

    void erase_magnet(std::uint64_t magnet) {
        for (auto entry = by_magnet_.lower_bound({magnet, 0});
             entry != by_magnet_.end() && entry->first == magnet;) {
            erase({(entry++)->second, magnet});
        }
    }

    void save(ByteWriter& out) const {
        out.count(ends_.size());
        for (const auto& [pair, until] : ends_) {
            out(pair.first, pair.second, until);
        }
    }

    /// `accept(slot)` returns whether there is such an item. Format 1 kept the cooldowns of magnets
    /// that were gone, which are left out.
    template <std::predicate<std::uint32_t> Accept>
    Status load(ByteReader& in, const Magnets& magnets, Accept accept) {
        constexpr std::size_t saved_size = 20;
        for (std::uint32_t left = in.count(saved_size, no_index); left > 0; --left) {
            Pair pair;
            Ticks until = 0;
            in(pair.first, pair.second, until);
            SCREE_TRY(in.expect(accept(pair.first), "a deadline is for an item that is not there"));
            if (magnets.find(pair.second) != nullptr) {
                add(pair, until);
            }
        }
        return in.status();
    }

    /// Nodes cannot be reserved. So if the snapshot's differ, they are made then, and moved in
    /// later.
    void transfer(SnapshotStream& stream) {
        listed_.clear();
        for (const auto& [pair, until] : ends_) {
            listed_.push_back({pair.second, until, pair.first});
        }
        const std::size_t count = stream.kept(listed_.size());
        bool differs = count != listed_.size();
        listed_.resize(count);
        for (Entry& entry : listed_) {
            const Entry kept = stream.kept(entry);
            differs = differs || kept != entry;
            entry = kept;
        }
        if (differs && stream.is_reserving()) {
            incoming_ = std::make_unique<Cooldowns>();
            for (const Entry& entry : listed_) {
                incoming_->add({entry.slot, entry.magnet}, entry.until);
            }
        } else if (differs && stream.is_reading()) {
            ends_.swap(incoming_->ends_);
            by_end_.swap(incoming_->by_end_);
            by_magnet_.swap(incoming_->by_magnet_);
            incoming_.reset();
        }
    }

private:
    struct Entry {
        std::uint64_t magnet;
        Ticks until;
        std::uint32_t slot;

        friend constexpr bool operator==(const Entry&, const Entry&) = default;
    };

    void erase(Pair pair) {
        const auto entry = ends_.find(pair);
        by_end_.erase({entry->second, pair});
        by_magnet_.erase({pair.second, pair.first});
        ends_.erase(entry);
    }

    std::map<Pair, Ticks> ends_;
    std::set<std::pair<Ticks, Pair>> by_end_;
    std::set<std::pair<std::uint64_t, std::uint32_t>> by_magnet_;
    std::vector<Entry> listed_; ///< Scratch for `transfer`, like the next.
    std::unique_ptr<Cooldowns> incoming_;
};

} // namespace scree::detail
