#pragma once

#include <scree/export.hpp>

#include <span>
#include <string_view>

namespace scree {

/// An instruction set for the kernels. All of them give the same bits.
enum class Isa { scalar, sse2, avx2, avx512, neon, wasm };

/// Those that this CPU and this build can run, narrowest first. The default is the last.
[[nodiscard]] SCREE_API std::span<const Isa> supported_isas();

/// The enumerator's own spelling, such as "avx2".
[[nodiscard]] SCREE_API std::string_view isa_name(Isa isa);

} // namespace scree
