#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/image.hpp"
#include "base/numbers.hpp"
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
    std::uint32_t earlier = no_index; ///< The same platform's moves before and after it.
    std::uint32_t later = no_index;

    /// All that it may have carried or pushed overlaps this.
    [[nodiscard]] Rect bounds() const { return start.rect.swept(motion).grown(1, 1); }
};

/// What has happened to the platforms since the last step, in order. Awake items are in no spatial
/// index, so rather than each move finding its items, each item replays the moves near it when the
/// step comes to it. The list also tells where every platform stood at the time of each move.
class PlatformMoves {
public:
    /// More changes than this between two steps are not listed. It keeps their ids apart.
    static constexpr std::size_t limit = std::size_t{1} << 22U;

    [[nodiscard]] std::span<const PlatformMove> list() const { return list_; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(list_.size()); }

    /// The index of a platform's first move from `from` on, or `no_index`.
    [[nodiscard]] std::uint32_t first_of(std::uint64_t platform, std::uint32_t from = 0) const;

    /// After this, one `add` for that platform cannot fail.
    void reserve(std::uint64_t platform);
    void add(const PlatformMove& move);
    void clear();

    /// Must come between the last `add` and a search by area.
    void build_index();

    /// Calls `visit(index)` for the moves whose bounds overlap `area`, in no particular order,
    /// until it returns false.
    template <std::predicate<std::uint32_t> Visit> bool visit(const Rect& area, Visit visit) const {
        return index_.visit(area, every_box,
                            [&](const IndexedBox& box) { return visit(slot_of(box.id)); });
    }
    /// The least of those indexes from `from` on, or `no_index`.
    [[nodiscard]] std::uint32_t next_near(const Rect& area, std::uint32_t from = 0) const;

    void save(ByteWriter& out) const;
    /// Into an empty one, for a world with so many slots for bodies.
    Status load(ByteReader& in, const Rect& world, std::size_t slots);

    /// Whether each move would still be within `world`, as `scroll` needs.
    [[nodiscard]] bool can_scroll(Offset by, const Rect& world) const;
    void scroll(Offset by);
    void transfer(Image& image);

private:
    [[nodiscard]] std::uint32_t last_of(std::uint64_t platform) const;

    std::vector<PlatformMove> list_;
    std::vector<std::uint32_t> lasts_; ///< By slot. An entry counts if that move is its platform's.
    BoxIndex index_;
};

} // namespace scree::detail
