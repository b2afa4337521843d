#include "collision/tile_edits.hpp"

#include "base/reserve.hpp"
#include "tiles/saved_tiles.hpp"

#include <algorithm>
#include <string>

namespace scree::detail {

Status TileEdits::reserve(std::size_t count) {
    if (count > limit - list_.size()) {
        return Status::failure("that would pass the limit of " + std::to_string(limit) +
                               " edited runs of tiles between two steps: edit fewer at a time and "
                               "call step in between, with a dt of 0 if need be");
    }
    reserve_for(list_, list_.size() + count);
    return {};
}

void TileEdits::add(const TileEdit& edit) {
    // The rows of one fill become one entry.
    TileEdit* const last = list_.empty() ? nullptr : &list_.back();
    if (last != nullptr && last->before == edit.before && last->moves_before == edit.moves_before &&
        last->cells.x0 == edit.cells.x0 && last->cells.x1 == edit.cells.x1 &&
        last->cells.y1 == edit.cells.y0) {
        last->cells.y1 = edit.cells.y1;
    } else {
        list_.push_back(edit);
    }
}

void TileEdits::clear() {
    list_.clear();
    index_.clear();
}

void TileEdits::build_index() {
    index_.clear();
    for (std::size_t at = 0; at < list_.size(); ++at) {
        index_.insert(at, scaled(list_[at].cells), 0);
    }
}

const TileEdit* TileEdits::first_after(std::uint32_t move, Point cell) const {
    const TileEdit* first = nullptr;
    visit(Rect::at(cell, {1, 1}), [&](const TileEdit& edit) {
        first = edit.moves_before > move && (first == nullptr || &edit < first) ? &edit : first;
        return true;
    });
    return first;
}

void TileEdits::save(ByteWriter& out) const {
    out.count(list_.size());
    for (const TileEdit& edit : list_) {
        out(edit.cells, edit.moves_before);
        save_tile(out, edit.before);
    }
}

Status TileEdits::load(ByteReader& in, const Rect& map_cells) {
    list_.resize(in.count(sizeof(Rect) + sizeof(std::uint32_t) + saved_tile_size, limit));
    for (TileEdit& edit : list_) {
        in(edit.cells, edit.moves_before);
        SCREE_TRY(load_tile(in, edit.before));
        SCREE_TRY(in.expect(!edit.cells.is_empty() && edit.cells.clipped(map_cells) == edit.cells,
                            "an edit is outside the map"));
    }
    return in.status();
}

void TileEdits::scroll(Point by, const Rect& map_cells) {
    for (TileEdit& edit : list_) {
        edit.cells = edit.cells.moved({by.x, by.y}).clipped(map_cells);
    }
    std::erase_if(list_, [](const TileEdit& edit) { return edit.cells.is_empty(); });
}

} // namespace scree::detail
