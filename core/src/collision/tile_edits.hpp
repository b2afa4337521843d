#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/snapshot_stream.hpp"
#include "space/box_index.hpp"

#include <scree/tiles.hpp>

#include <concepts>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// Some cells that held one tile until an edit changed their shape or material.
struct TileEdit {
    Rect cells;
    Tile before;
    std::uint32_t moves_before; ///< How many PlatformMoves came first.
};

/// The edits since the last step, in order. A buried item leaves through the tiles that they made,
/// and one that replays a platform's move sees the tiles from before them.
class TileEdits {
public:
    [[nodiscard]] bool empty() const { return list_.empty(); }

    /// If this succeeds, so many calls of `add` cannot fail.
    Status reserve(std::size_t count);
    void add(const TileEdit& edit);
    void clear();

    /// Must come between the last `add` and a search.
    void build_index();

    /// Calls `visit` for the edits that overlap `cells`, in no particular order, until it returns
    /// false.
    template <std::predicate<const TileEdit&> Visit>
    bool visit(const Rect& cells, Visit visit) const {
        return index_.visit(scaled(cells), every_box, [&](const IndexedBox& box) {
            return visit(list_[static_cast<std::size_t>(box.id)]);
        });
    }

    /// The first edit of a cell after that platform move, or null.
    [[nodiscard]] const TileEdit* first_after(std::uint32_t move, Point cell) const;

    void save(ByteWriter& out) const;
    /// Into an empty one.
    Status load(ByteReader& in, const Rect& map_cells);

    void scroll(Point by, const Rect& map_cells);
    void transfer(SnapshotStream& stream) { stream(list_); }

private:
    /// Of the edits between two steps: as many as the index can tell apart.
    static constexpr std::size_t limit = std::size_t{1} << id_slot_bits;

    /// The index is made for boxes of some thousand units a side.
    [[nodiscard]] static Rect scaled(const Rect& cells) {
        constexpr std::int32_t side = 4096;
        return {cells.x0 * side, cells.y0 * side, cells.x1 * side, cells.y1 * side};
    }

    std::vector<TileEdit> list_;
    BoxIndex index_;
};

} // namespace scree::detail
