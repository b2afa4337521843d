#pragma once

#include "base/byte_reader.hpp"
#include "base/numbers.hpp"
#include "base/reserve.hpp"
#include "base/snapshot_stream.hpp"
#include "items/rules/ticks.hpp"
#include "items/store/flight_page.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace scree::detail {

/// The bodies that each item has passed through, and when it may hit each again: a linked list for
/// each slot, with a link for each hit.
class PiercedBodies {
public:
    [[nodiscard]] std::uint32_t count(std::uint32_t slot) const {
        return first(slot) != no_index ? links_[first(slot)].count : 0;
    }

    [[nodiscard]] bool may_hit(std::uint32_t slot, std::uint64_t body, Ticks now) const {
        // The earlier a link, the sooner it runs out.
        for (std::uint32_t link = first(slot); link != no_index && links_[link].until > now;
             link = links_[link].next) {
            if (links_[link].body == body) {
                return false;
            }
        }
        return true;
    }

    /// Returns those of some lanes that have any, and brings their latest links into the cache.
    /// Walked side by side, the lists' misses overlap.
    LaneBits fetch(const FlightPage& page, std::span<const std::uint8_t> lanes) const {
        LaneBits found{};
        std::array<std::uint32_t, flight_lanes> links;
        for (std::size_t at = 0; at < lanes.size(); ++at) {
            links[at] = first(page.slot(lanes[at]));
        }
        std::size_t count = 0;
        for (std::size_t at = 0; at < lanes.size(); ++at) {
            const unsigned has_any = links[at] != no_index ? 1 : 0;
            found.bytes[lanes[at] / 8] |= static_cast<std::uint8_t>(has_any << lanes[at] % 8);
            links[count] = links[at];
            count += has_any;
        }
        for (int depth = 0; depth < 8 && count > 0; ++depth) {
            for (const std::uint32_t link : std::span(links).first(std::exchange(count, 0))) {
                prefetch(&links_[link]); // Or the walk has no effect, and is dropped.
                links[count] = links_[link].next;
                count += links[count] != no_index ? 1U : 0U;
            }
        }
        return found;
    }

    /// Changes nothing if it throws.
    void add(std::uint32_t slot, std::uint64_t body, Ticks until) {
        if (slot >= firsts_.size()) {
            reserve_for(firsts_, slot + 1);
            firsts_.resize(slot + 1, no_index);
        }
        if (free_ == no_index) {
            links_.push_back({0, 0, no_index, 0});
            free_ = static_cast<std::uint32_t>(links_.size() - 1);
        }
        const std::uint32_t link = std::exchange(free_, links_[free_].next);
        links_[link] = {body, until, firsts_[slot], count(slot) + 1};
        firsts_[slot] = link;
    }

    void clear(std::uint32_t slot) {
        while (first(slot) != no_index) {
            const std::uint32_t link = firsts_[slot];
            firsts_[slot] = std::exchange(links_[link].next, std::exchange(free_, link));
        }
    }

    void save(ByteWriter& out) const {
        const auto is_used = [](std::uint32_t link) { return link != no_index; };
        out.count(static_cast<std::size_t>(std::ranges::count_if(firsts_, is_used)));
        for (std::uint32_t slot = 0; slot < firsts_.size(); ++slot) {
            if (is_used(firsts_[slot])) {
                out(slot, count(slot));
            }
            for (std::uint32_t link = firsts_[slot]; is_used(link); link = links_[link].next) {
                out(links_[link].body, links_[link].until);
            }
        }
    }

    /// `pierce_of(slot)` is how many that item may pass, and zero if there is none.
    template <std::invocable<std::uint32_t> PierceOf>
    Status load(ByteReader& in, PierceOf pierce_of) {
        constexpr std::size_t least_saved_size = 16;
        std::vector<std::pair<std::uint64_t, Ticks>> bodies;
        for (std::uint32_t left = in.count(least_saved_size, no_index); left > 0; --left) {
            const auto slot = in.get<std::uint32_t>();
            bodies.resize(in.count(sizeof(std::uint64_t), pierce_of(slot)));
            SCREE_TRY(in.expect(!bodies.empty() && count(slot) == 0,
                                "the bodies that an item has pierced are miscounted"));
            for (auto& [body, until] : bodies) {
                in(body);
                until = in.version() >= 5 ? in.get<Ticks>() : never;
            }
            for (; !bodies.empty(); bodies.pop_back()) {
                add(slot, bodies.back().first, bodies.back().second);
            }
        }
        return in.status();
    }

    void transfer(SnapshotStream& stream) { stream(firsts_, links_, free_); }

private:
    struct Link {
        std::uint64_t body;
        Ticks until;
        std::uint32_t next;  ///< The one that was pierced before it.
        std::uint32_t count; ///< Of this link and those after it.
    };

    [[nodiscard]] std::uint32_t first(std::uint32_t slot) const {
        return slot < firsts_.size() ? firsts_[slot] : no_index;
    }

    std::vector<std::uint32_t> firsts_; ///< By slot.
    std::vector<Link> links_;
    std::uint32_t free_ = no_index;
};

} // namespace scree::detail
