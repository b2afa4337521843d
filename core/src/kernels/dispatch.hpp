#pragma once

#include "kernels/kernels.hpp"

#include <scree/isa.hpp>

namespace scree::detail {

/// Null unless `isa` is among supported_isas().
[[nodiscard]] const Kernels* kernels_for(Isa isa);

} // namespace scree::detail
