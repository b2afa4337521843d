#pragma once

#include "base/page_pool.hpp"
#include "base/snapshot_stream.hpp"
#include "collision/overlap.hpp"
#include "items/store/pick_lanes.hpp"
#include "items/store/sleeper_bins.hpp"
#include "space/box_index.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <vector>

namespace scree::detail {

struct RiderPage {
    ChaseLanes centers{};
    std::array<std::uint32_t, chase_lanes> slots{};
    std::array<std::uint16_t, chase_lanes> kinds{};
    std::uint64_t platform = 0;
};

/// Whether two platforms have the same faces for what lies on those sides, as `side_bit`s.
[[nodiscard]] inline bool are_level(const Rect& a, const Rect& b, unsigned sides) {
    return !a.is_empty() && !b.is_empty() && std::ranges::all_of(directions, [&](Direction side) {
        return (sides & side_bit(side)) == 0 || a.front(opposite(side)) == b.front(opposite(side));
    });
}

/// Sleepers that lie on a platform which has moved, in a group for each, so that they are carried
/// together and in no bin. A location is page * lanes + lane.
class Riders {
public:
    Riders(Arena& arena, const Kernels& kernels) : kernels_(&kernels), pages_(arena) {}

    struct Group {
        std::uint64_t platform = 0;
        Rect box{};    ///< Of the platform, which they all lie on. It may have left it since.
        Rect bounds{}; ///< Of their boxes, or more.
        Point carried{};
        unsigned sides = 0; ///< A `side_bit` for each side on which one of them may lie.
        PageStack stack;
    };

    [[nodiscard]] std::size_t size() const { return size_; }

    /// The group in that platform's slot, which may be of an older platform. Null if it is empty.
    [[nodiscard]] const Group* group_at(std::uint64_t platform) const {
        const std::uint32_t slot = slot_of(platform);
        return slot < groups_.size() && groups_[slot].stack.count > 0 ? &groups_[slot] : nullptr;
    }

    /// Whether that platform has riders, and stands there.
    [[nodiscard]] bool has_group(std::uint64_t platform, const Rect& place) const {
        const Group* const group = group_at(platform);
        return group != nullptr && group->platform == platform && group->box == place;
    }

    /// After this, one `add` to that group cannot fail. Any group in its slot must be that very
    /// one.
    void reserve_one(std::uint64_t platform, const Rect& place);

    /// Returns its location.
    std::uint32_t add(std::uint64_t platform, const Rect& place, const Sleeper& sleeper,
                      const Rect& box, Direction side);

    /// Returns the slot of the rider that takes over the location, or `no_index`.
    std::uint32_t erase(std::uint32_t location);

    [[nodiscard]] Sleeper operator[](std::uint32_t location) const {
        const RiderPage& page = pages_.page(location / chase_lanes);
        return get(page, location % chase_lanes, groups_[slot_of(page.platform)]);
    }

    /// Moves a group that is not empty. It stays within the world.
    void carry(std::uint64_t platform, Offset motion);

    /// Makes `has_group` false for every group, so that each is gathered anew.
    void disband();
    /// Forgets how far the last step carried each group.
    void begin_step();

    /// Visits the members of a group with their center in `area`.
    template <std::invocable<const Sleeper&> Visit>
    void for_each_in(const Group& group, const Rect& area, Visit visit) const {
        pages_.for_each_page(group.stack, [&](std::uint32_t index, std::uint32_t count) {
            const RiderPage& page = pages_.page(index);
            LaneList list;
            for (const std::uint8_t lane : pick_lanes(*kernels_, area, page.centers, count, list)) {
                visit(get(page, lane, group));
            }
        });
    }

    /// The same for all the groups that `is_wanted`.
    template <std::predicate<const Group&> IsWanted, std::invocable<const Sleeper&> Visit>
    void for_each_near(const Rect& area, IsWanted is_wanted, Visit visit) const {
        platforms_.visit(area.grown(largest_size_.x, largest_size_.y), every_box,
                         [&](const IndexedBox& platform) {
                             if (const Group& group = groups_[slot_of(platform.id)];
                                 is_wanted(group)) {
                                 for_each_in(group, area, visit);
                             }
                             return true;
                         });
    }

    void scroll(Point by);
    void transfer(SnapshotStream& stream);

private:
    [[nodiscard]] static Sleeper get(const RiderPage& page, std::uint32_t lane,
                                     const Group& group) {
        return {{page.centers.x[lane], page.centers.y[lane]},
                page.slots[lane],
                page.kinds[lane],
                group.carried};
    }
    void set(std::uint32_t location, const Sleeper& sleeper);
    void move_members(const Group& group, Point by);

    const Kernels* kernels_;
    PagePool<RiderPage, chase_lanes> pages_;
    std::vector<Group> groups_; ///< By the platform's slot.
    BoxIndex platforms_;        ///< Of the groups that are not empty.
    Point largest_size_{};
    std::size_t size_ = 0;
    bool any_carried_ = false;
};

} // namespace scree::detail
