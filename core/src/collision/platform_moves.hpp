#pragma once

#include "collision/obstacle.hpp"
#include "space/box_index.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// A platform as it stood, and how far it has gone from there.
struct PlatformMove {
    Obstacle start;
    Offset motion;

    /// All that it may have carried or pushed overlaps this.
    [[nodiscard]] Rect bounds() const { return start.rect.swept(motion).grown(1, 1); }
};

/// The platforms that have moved since the last step, each with the sum of its moves. Awake items
/// are in no spatial index, so rather than each move finding its items, each item finds its moves
/// when the step comes to it.
class PlatformMoves {
public:
    [[nodiscard]] std::span<const PlatformMove> list() const { return list_; }

    /// Null if that platform has not moved.
    [[nodiscard]] const PlatformMove* find(std::uint64_t id) const;

    /// Changes nothing if it throws.
    void add(const PlatformMove& move);
    void erase(std::uint64_t id);
    void clear();

    /// Must come between the last `add` and `next_near`.
    void build_index();

    /// Of the moves near `box`, that of the oldest platform that is younger than `after`, or null.
    [[nodiscard]] const PlatformMove* next_near(const Rect& box, std::uint64_t after) const;

private:
    std::vector<PlatformMove> list_;
    std::vector<std::uint32_t> places_; ///< In the list, by slot.
    BoxIndex index_;
};

} // namespace scree::detail
