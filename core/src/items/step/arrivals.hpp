#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/reserve.hpp"
#include "base/snapshot_stream.hpp"
#include "collision/platform_moves.hpp"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// The items that were added, set or dropped after some of the frame's platform moves, and so must
/// not replay those.
class Arrivals {
public:
    explicit Arrivals(const PlatformMoves& moves) : moves_(&moves) {}

    /// After this, so many calls of `note` cannot fail.
    void reserve(std::size_t count) {
        reserve_for(list_, list_.size() + (moves_->size() > 0 ? count : 0));
    }
    void note(std::uint32_t slot) {
        if (moves_->size() > 0) {
            list_.push_back({slot, moves_->size()});
        }
    }

    /// Must come between the last `note` and `first_move_for`.
    void sort() { std::sort(list_.begin(), list_.end()); }

    /// The index of the first move that was made while the item was there.
    [[nodiscard]] std::uint32_t first_move_for(std::uint32_t slot) const {
        const auto next = std::upper_bound(list_.begin(), list_.end(), Arrival{slot, no_index});
        return next != list_.begin() && next[-1].slot == slot ? next[-1].first_move : 0;
    }

    void clear() { list_.clear(); }

    void save(ByteWriter& out) const {
        // The order of the notes can depend on where items are stored.
        std::vector<Arrival> sorted = list_;
        std::sort(sorted.begin(), sorted.end());
        out.count(sorted.size());
        for (const Arrival& arrival : sorted) {
            out(arrival);
        }
    }

    Status load(ByteReader& in) {
        list_.resize(in.count(sizeof(Arrival), no_index));
        for (Arrival& arrival : list_) {
            in(arrival);
            SCREE_TRY(in.expect(arrival.first_move <= moves_->size(),
                                "an item came after a move that was never made"));
        }
        return in.status();
    }

    void transfer(SnapshotStream& stream) { stream(list_); }

private:
    struct Arrival {
        std::uint32_t slot;
        std::uint32_t first_move;

        friend constexpr auto operator<=>(const Arrival&, const Arrival&) = default;
    };

    const PlatformMoves* moves_;
    std::vector<Arrival> list_;
};

} // namespace scree::detail
