#include "base/checks.hpp"

#include "base/hints.hpp"

#include <array>
#include <cstdio>

namespace scree::detail {
namespace {

Status reject_text(std::string_view name, const std::string& value, std::string_view rule) {
    return Status::failure(std::string(name) + " is " + value + ", but must be " +
                           std::string(rule));
}

} // namespace

std::string describe(float value) {
    std::array<char, 32> text{};
    (void)std::snprintf(text.data(), text.size(), "%.7g", to_double(value));
    return text.data();
}

std::string describe(Vec2 value) {
    return "(" + describe(value.x) + ", " + describe(value.y) + ")";
}

std::string describe(Cell cell) {
    return "(" + std::to_string(cell.column) + ", " + std::to_string(cell.row) + ")";
}

std::string describe(CellRect cells) {
    return std::to_string(cells.width) + " x " + std::to_string(cells.height) + " cells from " +
           describe(cells.first);
}

SCREE_NOINLINE Status reject(std::string_view name, float value, std::string_view rule) {
    return reject_text(name, describe(value), rule);
}

SCREE_NOINLINE Status reject(std::string_view name, Vec2 value, std::string_view rule) {
    return reject_text(name, describe(value), rule);
}

SCREE_NOINLINE Status reject_range(std::string_view name, float value, float least, float most) {
    if (most < largest_float) {
        return reject(name, value, "from " + describe(least) + " to " + describe(most));
    }
    const std::string finite = is_finite(most) ? "finite" : "a number";
    return reject(name, value,
                  least > -largest_float ? finite + ", at least " + describe(least) : finite);
}

SCREE_NOINLINE Status reject_enum(std::string_view name, int value, std::string_view type) {
    return Status::failure(std::string(name) + " is " + std::to_string(value) + ", which is no " +
                           std::string(type));
}

// It has no branch, so that compilers put it in vectors.
bool are_finite(std::span<const Vec2> values) {
    std::uint32_t faults = 0;
    for (const Vec2& value : values) {
        faults |= (is_finite(value.x) ? 0U : 1U) | (is_finite(value.y) ? 0U : 1U);
    }
    return faults == 0;
}

Status fault_at(std::size_t index, std::size_t count, Status fault) {
    return count == 1
               ? std::move(fault)
               : Status::failure("at index " + std::to_string(index) + ", " + fault.message());
}

Status check_vectors(std::string_view name, std::size_t ids, std::span<const Vec2> values) {
    if (ids != values.size()) {
        return Status::failure("there are " + std::to_string(ids) + " ids, but " +
                               std::to_string(values.size()) + " values for " + std::string(name));
    }
    for (std::size_t index = are_finite(values) ? ids : 0; index < ids; ++index) {
        if (Status status = check_finite(name, values[index]); !status.ok()) {
            return fault_at(index, ids, std::move(status));
        }
    }
    return {};
}

} // namespace scree::detail
