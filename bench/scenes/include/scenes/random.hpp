#pragma once

#include <cstdint>

namespace scenes {

/// SplitMix64. Unlike the distributions of <random>, it gives the same numbers on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint32_t next() {
        state_ += 0x9E3779B97F4A7C15U;
        std::uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
        return static_cast<std::uint32_t>(mixed >> 32U);
    }

    /// From `low` to `high`, both included.
    int between(int low, int high) {
        const std::uint64_t choices = static_cast<std::uint64_t>(high - low) + 1;
        return low + static_cast<int>((next() * choices) >> 32U);
    }

    /// From `low` to `high`. Not inline, so that a caller's flags cannot fuse its arithmetic.
    float uniform(float low, float high);

private:
    std::uint64_t state_;
};

} // namespace scenes
