#pragma once

#include "base/numbers.hpp"
#include "base/status.hpp"

#include <scree/geometry.hpp>

#include <span>
#include <string>
#include <string_view>

namespace scree::detail {

[[nodiscard]] std::string describe(float value);
[[nodiscard]] std::string describe(Vec2 value);
[[nodiscard]] std::string describe(Cell cell);
[[nodiscard]] std::string describe(CellRect cells);

/// A failure that reads "<name> is <value>, but must be <rule>".
Status reject(std::string_view name, float value, std::string_view rule);
Status reject(std::string_view name, Vec2 value, std::string_view rule);
SCREE_API Status reject_range(std::string_view name, float value, float least, float most);

/// A failure that reads "<name> is <value>, which is no <type>".
SCREE_API Status reject_enum(std::string_view name, int value, std::string_view type);

inline Status check_finite(std::string_view name, Vec2 value) {
    return is_finite(value.x) && is_finite(value.y) ? Status{} : reject(name, value, "finite");
}

[[nodiscard]] bool are_finite(std::span<const Vec2> values);

/// Says where in a list of `count` a fault is, unless there is only one.
Status fault_at(std::size_t index, std::size_t count, Status fault);

/// For a finite value for each of so many ids.
Status check_vectors(std::string_view name, std::size_t ids, std::span<const Vec2> values);

inline Status check_size(std::string_view name, Vec2 size) {
    return is_positive_size(size.x) && is_positive_size(size.y)
               ? Status{}
               : reject(name, size, "positive and finite");
}

inline Status check_box(Box box) {
    SCREE_TRY(check_finite("the box's position", box.position));
    return check_size("the box's size", box.size);
}

/// Inclusive at both ends; NaN fails.
inline Status check_range(std::string_view name, float value, float least, float most) {
    return value >= least && value <= most ? Status{} : reject_range(name, value, least, most);
}

/// For an enumeration that counts from zero to `last`.
template <class Enum>
requires std::is_enum_v<Enum> Status check_enum(std::string_view name, Enum value, Enum last,
                                                std::string_view type) {
    return value >= Enum{} && value <= last ? Status{}
                                            : reject_enum(name, static_cast<int>(value), type);
}

} // namespace scree::detail
