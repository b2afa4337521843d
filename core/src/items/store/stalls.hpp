#pragma once

#include "base/byte_reader.hpp"
#include "base/reserve.hpp"
#include "base/snapshot_stream.hpp"
#include "items/store/item_table.hpp"
#include "space/lattice.hpp"

#include <cstdint>
#include <vector>

namespace scree::detail {

/// How far an item can be shaken, on each axis, and still count as getting nowhere.
[[nodiscard]] inline Point stall_range(const Lattice& lattice) {
    return {lattice.x.tile() / 8, lattice.y.tile() / 8};
}

/// Tells which items get nowhere though they move, from samples of their places. An item *stalls*
/// when it covers no new ground for ten seconds, or for less if it keeps turning back. One that
/// moves on, however slowly, never does.
class Stalls {
public:
    [[nodiscard]] bool is_in_use() const { return !tracks_.empty(); }
    [[nodiscard]] bool has_stalled(std::uint32_t slot) const {
        return slot < tracks_.size() && tracks_[slot].idleness == stalled;
    }
    /// The bounds of its samples.
    [[nodiscard]] const Rect& ground(std::uint32_t slot) const { return tracks_[slot].ground; }

    void reserve(std::size_t slots) { grow_to_hold(tracks_, slots); }
    /// An item that misses a round of samples starts anew.
    void begin_round() { ++round_; }
    /// Returns whether it would now stall, which `stall` then records.
    [[nodiscard]] bool sample(std::uint32_t slot, Point center, Point range);
    void stall(std::uint32_t slot) { tracks_[slot].idleness = stalled; }
    void forget(std::uint32_t slot) {
        if (slot < tracks_.size()) [[unlikely]] {
            tracks_[slot] = {};
        }
    }

    void scroll(Offset by);
    void save(ByteWriter& out, const ItemTable& table) const;
    Status load(ByteReader& in, const ItemTable& table, const Rect& world);
    void transfer(SnapshotStream& stream) { stream(tracks_, round_); }

private:
    static constexpr std::uint8_t stalled = 80;

    struct Track {
        Rect ground{};
        Point last{};
        std::uint32_t round = 0; ///< Of its last sample.
        std::int8_t way_x = 0;   ///< The sign of its last motion along x.
        std::int8_t way_y = 0;
        std::uint8_t idleness = 0; ///< The samples since its ground last grew. A turn counts ten.
        std::uint8_t padding = 0;
    };

    std::vector<Track> tracks_; ///< By slot.
    std::uint32_t round_ = 1;
};

} // namespace scree::detail
