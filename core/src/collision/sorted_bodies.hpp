#pragma once

#include "base/mutex.hpp"
#include "space/box_grid.hpp"
#include "space/box_index.hpp"

#include <scree/bodies.hpp>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// Sorted copies of the bodies that are searched very often. Each lasts until a body of its type
/// changes. Calls are safe side by side.
class SortedBodies {
public:
    /// Counts a search for the bodies of one type on some layers. Null until those repay a sort.
    /// `indexes` are by BodyType.
    [[nodiscard]] const BoxGrid* grid_of(const std::array<BoxIndex, 4>& indexes, BodyType type,
                                         LayerMask layers, const CrowdKernels& kernels);

private:
    /// An index's type and version. None is zero.
    using Stamp = std::uint64_t;

    struct Copy {
        std::atomic<Stamp> sorted_at = 0; ///< While this is current, only `searches` changes.
        std::atomic<std::size_t> searches = 0;
        std::size_t searches_before = 0; ///< The last change.
        Stamp counted_at = 0;
        LayerMask layers = 0;
        BoxGrid grid{BoxGrid::first_added, {.buckets_a_box = 6}};
    };

    std::array<Copy, 16> copies_;
    Mutex changing_;
};

} // namespace scree::detail
