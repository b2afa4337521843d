#pragma once

#include "world_state.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

// World's calls of the same names.

[[nodiscard]] std::uint64_t state_hash(const WorldState& world);
void save(const WorldState& world, std::vector<std::byte>& bytes);
void restore(WorldState& world, std::span<const std::byte> bytes);

} // namespace scree::detail
