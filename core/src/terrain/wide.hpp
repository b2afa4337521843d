#pragma once

namespace scree::detail {

/// The game's floats are worked on as doubles, in which lattice coordinates are exact.
[[nodiscard]] constexpr double wide(float value) {
    return static_cast<double>(value);
}

} // namespace scree::detail
