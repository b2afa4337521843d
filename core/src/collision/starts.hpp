#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/numbers.hpp"
#include "base/predicate_ref.hpp"
#include "base/slot_map.hpp"
#include "base/snapshot_stream.hpp"
#include "space/rect.hpp"

#include <scree/geometry.hpp>

#include <algorithm>
#include <array>
#include <bit>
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

    /// For a body that is now at `corner`, which is its start if it has not moved.
    [[nodiscard]] Point start_of(std::uint64_t id, Point corner) const {
        const Point* const start = find(id);
        return start != nullptr ? *start : corner;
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

    /// No path of a body on those layers is longer on either axis.
    [[nodiscard]] std::int32_t longest(Layers layers) const {
        std::int32_t length = 0;
        for (const Longest& group : longest_) {
            length = std::max(length, (group.layers & layers) != 0 ? group.length : 0);
        }
        return length;
    }

    void note_move(std::uint64_t id, Layers layers, Point from, Point to) {
        note_length(layers, note_start(id, from, to));
    }
    /// The same in two halves. The first returns the path's length, and the second may be for many.
    std::int32_t note_start(std::uint64_t id, Point from, Point to) {
        const Point start = starts_.note(id, from);
        return std::max(std::abs(to.x - start.x), std::abs(to.y - start.y));
    }
    void note_length(Layers layers, std::int32_t length) {
        Longest& group = longest_[static_cast<std::size_t>(std::countr_zero(layers | 1U << 31U))];
        if (length > group.length || (layers & ~group.layers) != 0) [[unlikely]] {
            group = {group.layers | layers, std::max(group.length, length)};
        }
    }
    /// For a body that has got its start or its layers in another way.
    void note_path(std::uint64_t id, Layers layers, Point corner) {
        if (const Point* const start = starts_.find(id)) {
            note_move(id, layers, *start, corner);
        }
    }

    void clear() {
        starts_.clear();
        longest_ = {};
    }

    void transfer(SnapshotStream& stream) {
        starts_.transfer(stream);
        stream(longest_);
    }

private:
    struct Longest {
        Layers layers = 0;
        std::int32_t length = 0;
    };

    Starts starts_;
    /// By a body's first layer, so that a dashing player does not widen the search for enemies.
    std::array<Longest, 32> longest_{};
};

} // namespace scree::detail
