#include "terrain/checks.hpp"

#include "hints.hpp"
#include <scree/error.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace scree::detail {
namespace {

[[noreturn]] void reject_text(std::string_view name, const std::string& value,
                              std::string_view rule) {
    fail(std::string(name) + " is " + value + ", but must be " + std::string(rule));
}

} // namespace

SCREE_NOINLINE void fail(std::string_view message) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(std::string(message));
#else
    (void)std::fprintf(stderr, "scree: %.*s\n", static_cast<int>(message.size()), message.data());
    std::abort();
#endif
}

std::string describe(float value) {
    std::array<char, 32> text{};
    (void)std::snprintf(text.data(), text.size(), "%.7g", wide(value));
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

SCREE_NOINLINE void reject(std::string_view name, float value, std::string_view rule) {
    reject_text(name, describe(value), rule);
}

SCREE_NOINLINE void reject(std::string_view name, Vec2 value, std::string_view rule) {
    reject_text(name, describe(value), rule);
}

SCREE_NOINLINE void reject_range(std::string_view name, float value, float least, float most) {
    if (most < largest_float) {
        reject(name, value, "from " + describe(least) + " to " + describe(most));
    }
    const std::string finite = is_finite(most) ? "finite" : "a number";
    reject(name, value, least > -largest_float ? finite + ", at least " + describe(least) : finite);
}

} // namespace scree::detail
