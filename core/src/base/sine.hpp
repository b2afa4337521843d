#pragma once

namespace scree::detail {

/// Of a finite angle in radians. It gives the same bits everywhere, unlike the standard library's.
[[nodiscard]] double sine(double angle);

} // namespace scree::detail
