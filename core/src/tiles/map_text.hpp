#pragma once

#include "base/status.hpp"
#include "tiles/tile_grid.hpp"

#include <string_view>
#include <vector>

namespace scree::detail {

/// The text of TileMap::from_text, cut into rows. It borrows the text.
class MapText {
public:
    Status parse(std::string_view text);

    // After a parse that succeeded.
    [[nodiscard]] CellRect bounds() const;
    void write_to(TileGrid& grid) const;

private:
    Status split_rows(std::string_view text);

    std::vector<std::string_view> rows_;
};

} // namespace scree::detail
