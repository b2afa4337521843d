#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/snapshot_stream.hpp"
#include "bodies/body.hpp"
#include "space/box_index.hpp"

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

struct SensedPair {
    std::uint64_t actor;
    std::uint64_t sensor;

    friend constexpr auto operator<=>(const SensedPair&, const SensedPair&) = default;
};

/// Both are for a sorted list with no repeats.
void save_pairs(ByteWriter& out, std::span<const SensedPair> pairs);
Status load_pairs(ByteReader& in, std::vector<SensedPair>& pairs);

/// The swept sensors, and the actors that moves have brought into them since the last step.
class Crossings {
public:
    /// Each is on the layers that it sees.
    [[nodiscard]] BoxIndex& sensors() { return sensors_; }
    [[nodiscard]] const BoxIndex& sensors() const { return sensors_; }

    /// Itself, or null if no swept sensor sees that actor.
    [[nodiscard]] Crossings* listener_for(const Body& actor) {
        return (sensors_.layers() & actor.layers) != 0 ? this : nullptr;
    }

    /// Makes room for a move in which so many actors may each cross a few sensors, and one of them
    /// all. Only past that does a note allocate.
    void reserve(std::size_t actors);

    /// Both are for one straight piece of a move.
    void note_actor(const Body& actor, const Rect& from, Offset motion);
    void note_sensor(const Body& sensor, Offset motion, const BoxIndex& actors);

    /// To take back the notes of a move that is undone.
    [[nodiscard]] std::size_t size() const { return pairs_.size(); }
    void rewind(std::size_t size) { pairs_.resize(size); }

    /// Sorts the pairs, and drops the repeats.
    std::span<const SensedPair> sort();

    void save(ByteWriter& out) const;
    Status load(ByteReader& in) { return load_pairs(in, pairs_); }

    void transfer(SnapshotStream& stream) {
        sensors_.transfer(stream);
        stream(pairs_);
    }

private:
    BoxIndex sensors_;
    std::vector<SensedPair> pairs_;
};

} // namespace scree::detail
