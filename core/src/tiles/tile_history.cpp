#include "tiles/tile_history.hpp"

#include <algorithm>

namespace scree::detail {

TileHistory::TileHistory(const TileGrid& grid)
    : bounds_(grid.bounds()), tile_size_(grid.tile_size()),
      columns_((bounds_.width + chunk_side - 1) / chunk_side),
      states_(static_cast<std::size_t>(columns_) *
              static_cast<std::size_t>((bounds_.height + chunk_side - 1) / chunk_side)) {
    while (states_.size() > std::size_t{1} << (bits_a_level * height_)) {
        ++height_;
    }
}

CellRect TileHistory::cells_of(std::uint32_t chunk) const {
    const Cell corner{static_cast<int>(chunk) % columns_ * chunk_side,
                      static_cast<int>(chunk) / columns_ * chunk_side};
    return {bounds_.first + corner, std::min(chunk_side, bounds_.width - corner.column),
            std::min(chunk_side, bounds_.height - corner.row)};
}

std::uint32_t TileHistory::copy_of(const TileGrid& grid, std::uint32_t chunk) {
    const std::uint32_t copy = chunks_.make();
    const CellRect cells = cells_of(chunk);
    std::uint16_t* to = chunks_[copy].data();
    for (int row = 0; row < cells.height; ++row, to += chunk_side) {
        const std::size_t offset = grid.offset_of(cells.first + Cell{0, row});
        for (std::size_t column = 0; column < static_cast<std::size_t>(cells.width); ++column) {
            to[column] = static_cast<std::uint16_t>(grid.index_at(offset + column));
        }
    }
    return copy;
}

void TileHistory::note_write(const TileGrid& grid, CellRect cells) {
    const std::lock_guard lock(mutex_);
    const Cell first = cells.first - bounds_.first;
    for (int row = first.row / chunk_side; row * chunk_side < first.row + cells.height; ++row) {
        for (int column = first.column / chunk_side;
             column * chunk_side < first.column + cells.width; ++column) {
            const auto chunk = static_cast<std::uint32_t>(row * columns_ + column);
            ChunkState& state = states_[chunk];
            if (state.original == 0) {
                chunks_.reserve(1);
                state.original = copy_of(grid, chunk);
            }
            if (!state.is_dirty) {
                dirty_.push_back(chunk);
                state.is_dirty = true;
            }
        }
    }
}

// Copies the nodes on the way to it that another version shares.
std::uint32_t& TileHistory::own_leaf(std::uint32_t chunk) {
    std::uint32_t* link = &current_;
    for (unsigned height = height_; height > 0; --height) {
        if (!nodes_.has_one_owner(*link)) {
            const std::uint32_t copy = nodes_.make();
            nodes_[copy] = nodes_[*link];
            for (const std::uint32_t child : nodes_[copy]) {
                height > 1 ? nodes_.share(child) : chunks_.share(child);
            }
            nodes_.release(*link);
            *link = copy;
        }
        link = &nodes_[*link][branch_to(chunk, height)];
    }
    return *link;
}

TileHistory::Version TileHistory::capture(const TileGrid& grid) {
    const std::lock_guard lock(mutex_);
    chunks_.reserve(dirty_.size());
    nodes_.reserve(dirty_.size() * height_);
    for (const std::uint32_t chunk : dirty_) {
        std::uint32_t& leaf = own_leaf(chunk);
        chunks_.release(leaf);
        leaf = copy_of(grid, chunk);
    }
    forget_writes();
    nodes_.share(current_);
    return current_;
}

void TileHistory::release(Version version) {
    const std::lock_guard lock(mutex_);
    release(version, height_);
}

void TileHistory::release(std::uint32_t tree, unsigned height) {
    if (height == 0) {
        chunks_.release(tree);
    } else if (nodes_.release(tree)) {
        for (const std::uint32_t child : nodes_[tree]) {
            release(child, height - 1);
        }
    }
}

TileHistory::ChunkView TileHistory::view_of(Version version, std::uint32_t chunk) const {
    std::uint32_t tree = version;
    for (unsigned height = height_; height > 0; --height) {
        tree = nodes_[tree][branch_to(chunk, height)];
    }
    return {cells_of(chunk), chunks_[tree != 0 ? tree : states_[chunk].original].data()};
}

void TileHistory::compare(std::uint32_t a, std::uint32_t b, unsigned height, std::uint32_t first,
                          Callback<std::uint32_t> visit) const {
    if (a != b && height == 0) {
        visit(first);
    }
    for (std::uint32_t branch = 0; a != b && height > 0 && branch < nodes_[a].size(); ++branch) {
        compare(nodes_[a][branch], nodes_[b][branch], height - 1,
                first | branch << (bits_a_level * (height - 1)), visit);
    }
}

void TileHistory::for_each_difference(Version version, Callback<const ChunkView&> visit) const {
    const std::lock_guard lock(mutex_);
    for (const std::uint32_t chunk : dirty_) {
        visit(view_of(version, chunk));
    }
    auto visit_clean = [&](std::uint32_t chunk) {
        if (!states_[chunk].is_dirty) {
            visit(view_of(version, chunk));
        }
    };
    compare(current_, version, height_, 0, Callback<std::uint32_t>::to(visit_clean));
}

void TileHistory::adopt(Version version) {
    const std::lock_guard lock(mutex_);
    nodes_.share(version);
    release(current_, height_);
    current_ = version;
    forget_writes();
}

void TileHistory::forget_writes() {
    for (const std::uint32_t chunk : dirty_) {
        states_[chunk].is_dirty = false;
    }
    dirty_.clear();
}

} // namespace scree::detail
