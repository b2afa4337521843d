#pragma once

#include "items/store/riders.hpp"
#include "items/store/sleeper_bins.hpp"

#include <concepts>
#include <cstdint>

namespace scree::detail {

/// The items at rest: in bins by place, or riding a platform. A rider's location has its top bit
/// set.
class SleepingItems {
public:
    SleepingItems(const Lattice& lattice, const Kernels& kernels, Arena& arena)
        : bins_(lattice, arena), riders_(arena, kernels) {}

    [[nodiscard]] static std::uint32_t rider_location(std::uint32_t among_riders) {
        return among_riders | rides;
    }

    [[nodiscard]] SleeperBins& bins() { return bins_; }
    [[nodiscard]] const SleeperBins& bins() const { return bins_; }
    [[nodiscard]] Riders& riders() { return riders_; }
    [[nodiscard]] const Riders& riders() const { return riders_; }

    [[nodiscard]] std::size_t size() const { return bins_.size() + riders_.size(); }

    [[nodiscard]] Sleeper operator[](std::uint32_t location) const {
        return location < rides ? bins_[location] : riders_[location - rides];
    }

    /// Returns the slot of the sleeper that takes over the location, or `no_index`.
    std::uint32_t erase(std::uint32_t location) {
        return location < rides ? bins_.erase(location) : riders_.erase(location - rides);
    }

    void prefetch_location(std::uint32_t location) const {
        if (location < rides) {
            bins_.prefetch_location(location);
        }
    }

    /// Visits at least those with their center in `area`, which is not empty.
    template <std::invocable<const Sleeper&> Visit>
    void for_each_near(const Rect& area, Visit visit) const {
        for_each_near(
            area, [](const Riders::Group&) { return true; }, visit);
    }
    /// The same for the bins, and the groups that `is_wanted`.
    template <std::predicate<const Riders::Group&> IsWanted, std::invocable<const Sleeper&> Visit>
    void for_each_near(const Rect& area, IsWanted is_wanted, Visit visit) const {
        bins_.for_each_near(area, visit);
        riders_.for_each_near(area, is_wanted, visit);
    }

private:
    static constexpr std::uint32_t rides = 0x80000000U;

    SleeperBins bins_;
    Riders riders_;
};

} // namespace scree::detail
