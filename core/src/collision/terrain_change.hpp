#pragma once

#include "collision/platform_moves.hpp"
#include "space/rect.hpp"

#include <optional>

namespace scree::detail {

/// What an edit does to the terrain, for the items that lie there. An empty Rect is no place.
struct TerrainChange {
    enum class Subject { nothing, tiles, platform };

    Subject subject = Subject::nothing;
    Rect vacated{};                     ///< Where a surface may go away.
    Rect entered{};                     ///< Where one may appear, or pass.
    std::optional<PlatformMove> move{}; ///< Set if it carries and pushes, as a teleport does not.
};

} // namespace scree::detail
