#pragma once

#include "base/status.hpp"
#include "kernels/kernels.hpp"

#include <scree/isa.hpp>

namespace scree::detail {

Status check_isa(Isa isa);

/// Null unless `isa` is among supported_isas().
[[nodiscard]] const Kernels* kernels_for(Isa isa);

} // namespace scree::detail
