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
    struct Start {
        std::uint64_t id;
        Point corner;
    };

    /// Null if it has none.
    [[nodiscard]] const Point* find(std::uint64_t id) const {
        const std::uint32_t place = slot_of(id) < places_.size() ? places_[slot_of(id)] : no_index;
        return place < count_ && list_[place].id == id ? &list_[place].corner : nullptr;
    }

    /// Writes the starts of those that have one. `ids` are the low halves, of bodies that exist.
    void look_up(std::span<const std::int32_t> ids, std::int32_t* xs, std::int32_t* ys) const;

    /// After this, `note` cannot fail for a body in one of so many slots.
    void reserve(std::size_t slots);

    /// Keeps the corner unless it has one, and returns the one that it has.
    Point note(std::uint64_t id, Point corner) {
        std::uint32_t& place = places_[slot_of(id)];
        if (place < count_ && list_[place].id == id) {
            return list_[place].corner;
        }
        place = static_cast<std::uint32_t>(count_++);
        list_[place] = {id, corner};
        return corner;
    }
    void forget(std::uint64_t id);
    void clear() { count_ = 0; }

    void scroll(Offset by);
    void save(ByteWriter& out, PredicateRef<Start> is_saved) const;
    /// Into an empty one, for a world with so many slots for bodies.
    Status load(ByteReader& in, std::size_t slots, PredicateRef<std::uint64_t> is_body);
    void transfer(SnapshotStream& stream);

private:
    std::vector<Start> list_; ///< Only the first `count_`.
    std::size_t count_ = 0;
    std::vector<std::uint32_t> places_; ///< By slot. One counts if the id is there.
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
        longest_ = std::max({longest_, std::abs(to.x - start.x), std::abs(to.y - start.y)});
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
