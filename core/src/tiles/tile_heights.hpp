#pragma once

#include "base/checks.hpp"

namespace scree::detail {

inline Status check_tile_heights(float left, float right) {
    SCREE_TRY(check_range("the tile's left height", left, 0, 1));
    return check_range("the tile's right height", right, 0, 1);
}

} // namespace scree::detail
