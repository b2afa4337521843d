#pragma once

#include "harness/suite.hpp"

#include <scenes/scene.hpp>

#include <cstddef>
#include <vector>

namespace bench {

/// Times some frames, and returns how many items ended in them. None may go missing.
std::size_t time_frames(Run& run, scenes::Scene& scene, int frames);

/// A scene's items in the order in which they were added, as a game's own array would hold them.
[[nodiscard]] std::vector<scree::ItemState> items_of(const scree::World& world);

} // namespace bench
