#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/reserve.hpp"
#include "space/box_index.hpp"

#include <algorithm>
#include <concepts>
#include <vector>

namespace scree::detail {

/// The cells that edits have filled since the last step. A buried item leaves through those.
class NewTiles {
public:
    /// After this, so many calls of `add` cannot fail.
    void reserve(std::size_t count) { reserve_for(list_, std::min(list_.size() + count, limit)); }

    void add(const Rect& cells) {
        const bool goes_on = !list_.empty() && list_.back().x0 == cells.x0 &&
                             list_.back().x1 == cells.x1 && list_.back().y1 == cells.y0;
        if (goes_on || list_.size() == limit) {
            list_.back() = list_.back().joined(cells);
        } else {
            list_.push_back(cells);
        }
    }

    /// Must come between the last `add` and `for_each_in`.
    void build_index() {
        index_.clear();
        for (std::size_t at = 0; at < list_.size(); ++at) {
            index_.insert(at, scaled(list_[at]), 0);
        }
    }

    template <std::invocable<const Rect&> Visit>
    void for_each_in(const Rect& cells, Visit visit) const {
        index_.visit(scaled(cells), every_box, [&](const IndexedBox& box) {
            visit(list_[box.id].clipped(cells));
            return true;
        });
    }

    void clear() {
        list_.clear();
        index_.clear();
    }

    void save(ByteWriter& out) const {
        out.count(list_.size());
        for (const Rect& cells : list_) {
            out(cells);
        }
    }

    Status load(ByteReader& in, const Rect& map_cells) {
        list_.resize(in.count(sizeof(Rect), limit));
        for (Rect& cells : list_) {
            in(cells);
            SCREE_TRY(in.expect(!cells.is_empty() && cells.clipped(map_cells) == cells,
                                "a new tile is outside the map"));
        }
        return in.status();
    }

private:
    /// Past so many edits between two steps, the last entry grows to cover the rest.
    static constexpr std::size_t limit = std::size_t{1} << 20U;

    /// The index is made for boxes of some thousand units a side.
    [[nodiscard]] static Rect scaled(const Rect& cells) {
        constexpr std::int32_t side = 4096;
        return {cells.x0 * side, cells.y0 * side, cells.x1 * side, cells.y1 * side};
    }

    std::vector<Rect> list_;
    BoxIndex index_;
};

} // namespace scree::detail
