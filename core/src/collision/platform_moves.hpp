#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/numbers.hpp"
#include "base/snapshot_stream.hpp"
#include "collision/obstacle.hpp"
#include "space/box_index.hpp"

#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// A platform as it stood, and how far it went from there. With no motion, it was removed, set, or
/// added, in which case its box is empty.
struct PlatformMove {
    Obstacle start;
    Offset motion;
    Vec2 gravity{};                   ///< At the time.
    Layers layers = all_layers;       ///< Likewise.
    std::uint32_t earlier = no_index; ///< The same platform's move before it.

    /// Whether it is among the platforms on those layers.
    [[nodiscard]] bool is_on(LayerMask others) const { return is_among(layers, others); }

    /// All that it may have carried or pushed overlaps this.
    [[nodiscard]] Rect bounds() const {
        return start.rect.is_empty() ? nowhere : start.rect.swept(motion).grown(1, 1);
    }
};

/// The sum of one platform's moves since the last step.
struct PlatformPath {
    Obstacle start;
    Rect bounds = nowhere; ///< Of its moves.
    Offset total{};
    Offset least{}; ///< Of the way from the start, at any time.
    Offset greatest{};
    std::uint32_t first = no_index; ///< The index of its first move.
    std::uint32_t last = no_index;  ///< The index of its last move.
    std::uint32_t count = 0;
    std::uint32_t offset = 0; ///< Where its moves begin, once they are sorted by platform.
    bool has_moved = false;
    bool was_edited = false; ///< One of its moves has no motion.
};

/// What has happened to the platforms since the last step, in order. Awake items are in no spatial
/// index, so rather than each move finding its items, each item replays the moves near it when the
/// step comes to it. The list also tells where every platform stood at the time of each move.
class PlatformMoves {
public:
    /// Of the changes between two steps. It keeps their ids apart.
    static constexpr std::size_t limit = std::size_t{1} << 22U;

    [[nodiscard]] std::span<const PlatformMove> list() const { return list_; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(list_.size()); }

    [[nodiscard]] std::span<const PlatformPath> paths() const { return paths_; }
    /// Null if it has not changed, or a later platform has taken its slot.
    [[nodiscard]] const PlatformPath* path_of(std::uint64_t platform) const {
        const std::uint32_t slot = slot_of(platform);
        const std::uint32_t path = slot < path_by_slot_.size() ? path_by_slot_[slot] : no_index;
        return path < paths_.size() && paths_[path].start.body == platform ? &paths_[path]
                                                                           : nullptr;
    }

    Status check_room(std::size_t count) const;
    /// After this, one `add` for that platform cannot fail.
    void reserve(std::uint64_t platform);
    void add(const PlatformMove& move);
    void clear();

    /// Must come between the last `add` and any of the searches below.
    void build_index();

    /// Calls `visit` for the paths whose bounds overlap `area`, in no particular order, until it
    /// returns false.
    template <std::predicate<const PlatformPath&> Visit>
    bool visit(const Rect& area, Visit visit) const {
        return index_.visit(area, every_box,
                            [&](const IndexedBox& box) { return visit(paths_[slot_of(box.id)]); });
    }

    // Each gives the index of the first such move from `from` on, or `no_index`.
    [[nodiscard]] std::uint32_t next_in(const PlatformPath& path, std::uint32_t from) const;
    [[nodiscard]] std::uint32_t next_near(const PlatformPath& path, const Rect& area,
                                          std::uint32_t from = 0) const;
    [[nodiscard]] std::uint32_t next_near(const Rect& area, std::uint32_t from = 0) const;

    /// Of a platform's last move before number `index`, unless the one that makes that has moved
    /// since.
    [[nodiscard]] Offset motion_in_round(std::uint64_t platform, std::uint32_t index) const;
    [[nodiscard]] bool have_same_motions(const PlatformPath& a, const PlatformPath& b) const;

    void save(ByteWriter& out) const;
    /// Into an empty one, for a world with so many slots for bodies.
    Status load(ByteReader& in, const Rect& world, std::size_t slots);

    /// Whether each move would still be within `world`, as `scroll` needs.
    [[nodiscard]] bool can_scroll(Offset by, const Rect& world) const;
    void scroll(Offset by);
    void transfer(SnapshotStream& stream);

private:
    /// A path's nodes form a Fenwick tree, so that a search skips long stretches of it: node n, but
    /// for the first, bounds as many moves from its own on as the lowest set bit of n is worth.
    struct Node {
        Rect bounds;
        std::uint32_t move;
    };

    [[nodiscard]] std::span<const Node> nodes_of(const PlatformPath& path) const {
        return {&nodes_[path.offset], path.count};
    }
    /// How many of the path's moves come before that index.
    [[nodiscard]] std::size_t count_before(const PlatformPath& path, std::uint32_t index) const;

    std::vector<PlatformMove> list_;
    std::vector<PlatformPath> paths_;
    std::vector<std::uint32_t> path_by_slot_; ///< An entry counts if that path is its platform's.

    std::vector<Node> nodes_;
    BoxIndex index_; ///< Of the paths.
    bool is_indexed_ = true;
};

} // namespace scree::detail
