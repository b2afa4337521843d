#pragma once

#include "collision/platform_moves.hpp"
#include "space/rect.hpp"

namespace scree::detail {

/// What an edit does to the terrain, for the items that lie there. An empty Rect is no place.
struct TerrainChange {
    enum class Subject { nothing, tiles, platform };

    Subject subject = Subject::nothing;
    Rect vacated{};      ///< Where a surface may go away.
    Rect entered{};      ///< Where one may appear, or pass.
    PlatformMove move{}; ///< Of a platform. It carries and pushes only if it has a motion.
};

} // namespace scree::detail
