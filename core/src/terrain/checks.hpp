#pragma once

#include "terrain/wide.hpp"

#include <scree/geometry.hpp>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace scree::detail {

/// Throws Error, or prints and aborts when built without exceptions.
[[noreturn]] void fail(std::string_view message);

[[nodiscard]] std::string describe(float value);
[[nodiscard]] std::string describe(Vec2 value);
[[nodiscard]] std::string describe(Cell cell);
[[nodiscard]] std::string describe(CellRect cells);

/// Fails with "<name> is <value>, but must be <rule>".
[[noreturn]] void reject(std::string_view name, float value, std::string_view rule);
[[noreturn]] void reject(std::string_view name, Vec2 value, std::string_view rule);
[[noreturn]] void reject_range(std::string_view name, float value, float least, float most);

// These two read the bits, so neither fast-math flags nor flush-to-zero change the answer.
[[nodiscard]] inline bool is_finite(float value) {
    return (std::bit_cast<std::uint32_t>(value) & 0x7F800000U) != 0x7F800000U;
}
[[nodiscard]] inline bool is_positive_size(float value) {
    return std::bit_cast<std::int32_t>(value) >= 0x00800000 && is_finite(value);
}

inline void check_finite(std::string_view name, Vec2 value) {
    if (!is_finite(value.x) || !is_finite(value.y)) {
        reject(name, value, "finite");
    }
}

inline void check_size(std::string_view name, Vec2 size) {
    if (!is_positive_size(size.x) || !is_positive_size(size.y)) {
        reject(name, size, "positive and finite");
    }
}

inline void check_box(Box box) {
    check_finite("the box's position", box.position);
    check_size("the box's size", box.size);
}

/// Inclusive at both ends; NaN fails.
inline void check_range(std::string_view name, float value, float least, float most) {
    if (!(value >= least && value <= most)) {
        reject_range(name, value, least, most);
    }
}

inline constexpr float largest_float = std::numeric_limits<float>::max();

} // namespace scree::detail
