#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/numbers.hpp"
#include "base/predicate_ref.hpp"
#include "base/slot_map.hpp"
#include "base/snapshot_stream.hpp"
#include "space/rect.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

namespace scree::detail {

/// Where some bodies were before their first move since the last step.
class Starts {
public:
    /// That of the body in the id's slot, or null if it has none.
    [[nodiscard]] const Point* find(std::uint64_t id) const {
        return slot_of(id) < starts_.size() && starts_[slot_of(id)].frame == frame_
                   ? &starts_[slot_of(id)].corner
                   : nullptr;
    }

    /// Writes the starts of those that have one. `ids` are the low halves.
    void look_up(std::span<const std::int32_t> ids, std::int32_t* xs, std::int32_t* ys) const;

    /// After this, `note` cannot fail for a body in one of so many slots.
    void reserve(std::size_t slots);

    /// Keeps the corner unless it has one, and returns the one that it has.
    Point note(std::uint64_t id, Point corner) {
        Start& start = starts_[slot_of(id)];
        if (start.frame == frame_) [[unlikely]] {
            return start.corner;
        }
        start = {corner, frame_};
        return corner;
    }
    void forget(std::uint64_t id);
    void clear();

    void scroll(Offset by);
    /// For those of the ids that have one. Zeros are skipped.
    void save(ByteWriter& out, std::vector<std::uint64_t> ids) const;
    /// Into an empty one, for a world with so many slots for bodies.
    Status load(ByteReader& in, std::size_t slots, PredicateRef<std::uint64_t> is_body);
    void transfer(SnapshotStream& stream) { stream(starts_, frame_); }

private:
    struct Start {
        Point corner{};
        std::uint32_t frame = 0; ///< It counts only in that one.
    };

    std::vector<Start> starts_; ///< By slot.
    std::uint32_t frame_ = 1;
};

/// The straight way that each body has gone since the last step, along which shots meet it.
class BodyPaths {
public:
    [[nodiscard]] Starts& starts() { return starts_; }
    [[nodiscard]] const Starts& starts() const { return starts_; }

    /// No path is longer on either axis.
    [[nodiscard]] std::int32_t longest() const { return longest_; }

    [[nodiscard]] Point start_of(std::uint64_t id, Point corner) const {
        const Point* const start = starts_.find(id);
        return start != nullptr ? *start : corner;
    }

    void note_move(std::uint64_t id, Point from, Point to) {
        const Point start = starts_.note(id, from);
        const auto is_beyond = [most = static_cast<std::uint32_t>(longest_)](std::int32_t way) {
            return static_cast<std::uint32_t>(way) + most > 2 * most;
        };
        if (is_beyond(to.x - start.x) || is_beyond(to.y - start.y)) [[unlikely]] {
            longest_ = std::max(std::abs(to.x - start.x), std::abs(to.y - start.y));
        }
    }

    void clear() {
        starts_.clear();
        longest_ = 0;
    }

    void transfer(SnapshotStream& stream) {
        starts_.transfer(stream);
        stream(longest_);
    }

private:
    Starts starts_;
    std::int32_t longest_ = 0;
};

} // namespace scree::detail
