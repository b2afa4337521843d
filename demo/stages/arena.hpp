#pragma once

#include <scree/tiles.hpp>

#include <cstdint>

namespace demo {

/// A walled square seen from above, with room for 100,000 enemies. Its pillars and walls are
/// diagonal, and its middle is free.
[[nodiscard]] scree::TileMap generate_arena(std::uint64_t seed);

} // namespace demo
