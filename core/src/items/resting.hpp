#pragma once

#include "items/kind.hpp"
#include "sweep/surroundings.hpp"

#include <optional>

namespace scree::detail {

/// Whether an item of this kind would stay where it is, from a standstill.
[[nodiscard]] bool rests(const Surroundings& around, const Kind& kind, const Rect& box);

/// The nearest free place for `box` within the map and within 8 tiles. Ties go up, then left.
[[nodiscard]] std::optional<Rect> nearest_free_place(const Surroundings& around, const Rect& box);

} // namespace scree::detail
