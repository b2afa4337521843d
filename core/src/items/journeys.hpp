#pragma once

#include "sweep/surroundings.hpp"
#include "terrain/box_index.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// A platform as it stood at the last step, and where it has gone since.
struct Journey {
    Obstacle start;
    Offset motion;

    /// All that it may have carried or pushed overlaps this.
    [[nodiscard]] Rect bounds() const { return start.rect.swept(motion).grown(1, 1); }
};

/// The platforms that have moved in this frame. Awake items are in no spatial index, so rather
/// than each move finding its items, each item finds its moves when the step comes to it.
class Journeys {
public:
    [[nodiscard]] std::span<const Journey> list() const { return list_; }

    [[nodiscard]] bool has(std::uint64_t id) const;
    [[nodiscard]] const Journey& operator[](std::uint64_t id) const {
        return list_[places_[slot_of(id)]];
    }

    /// After this, noting that platform's moves cannot fail.
    void reserve(std::uint64_t id);
    void note(const Obstacle& platform, Offset motion);
    void forget(std::uint64_t id);
    void clear();

    /// Must come between the last `note` and `convey`.
    void build_index();

    /// Where the journeys take an item's box.
    [[nodiscard]] Rect convey(const Terrain& terrain, const Kernels& kernels, Rect box) const;

private:
    std::vector<Journey> list_;
    std::vector<std::uint32_t> places_; ///< In the list, by slot.
    BoxIndex index_;
};

} // namespace scree::detail
