#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/predicate_ref.hpp"
#include "base/snapshot_stream.hpp"
#include "collision/starts.hpp"
#include "space/rect.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// How the swept sensors have moved since the last step. Teleports count, since a game may keep a
/// sensor on a lift with those.
class SensorPaths {
public:
    [[nodiscard]] const Starts& starts() const { return starts_; }

    /// How far a sensor that has a start has gone that way and drawn back again.
    [[nodiscard]] std::int32_t stab(std::uint64_t id, Direction way) const {
        return strokes_[slot_of(id)][static_cast<std::size_t>(way)].drawn_back;
    }

    /// After this, `note` cannot fail for that sensor.
    void reserve(std::uint64_t id);
    void note(std::uint64_t id, Point from, Point to);
    void forget(std::uint64_t id) { starts_.forget(id); }
    void clear() { starts_.clear(); }
    void scroll(Offset by) { starts_.scroll(by); }

    /// `sensors` are the sorted ids of all that are swept. `load` is as in Starts.
    void save(ByteWriter& out, const std::vector<std::uint64_t>& sensors) const;
    Status load(ByteReader& in, std::span<const std::uint64_t> sensors, std::size_t slots,
                PredicateRef<std::uint64_t> is_body);
    void transfer(SnapshotStream& stream) {
        starts_.transfer(stream);
        stream(strokes_);
    }

private:
    /// The ground that a sensor has gained in one direction, split by whether it still holds it.
    struct Stroke {
        std::int32_t held = 0;
        std::int32_t drawn_back = 0;
    };
    using Strokes = std::array<Stroke, directions.size()>;

    Starts starts_;
    std::vector<Strokes> strokes_; ///< By slot. They count only for a sensor with a start.
};

} // namespace scree::detail
