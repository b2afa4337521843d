// Frozen: a program written against release 0.1. Never edit it to make a change pass.

#pragma once

#include <scree/error.hpp>

#include <cmath>
#include <compare>
#include <functional>
#include <type_traits>

#define CHECK(...) old::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

namespace old {

void check(bool passed, const char* text, const char* file, int line);

void use_geometry();
void use_tiles();
void use_bodies();
void use_items();
void use_world();
void use_levels();

/// Whether the arguments have exactly the listed types.
template <class... Expected, class... Actual> constexpr bool typed(const Actual&... /*values*/) {
    return (std::is_same_v<Expected, Actual> && ...);
}

/// Results may change in their last bits between releases.
inline bool near(float a, float b) {
    return std::abs(a - b) < 0.01F;
}

template <class Value> bool hashes_apart(const Value& a, const Value& b) {
    const std::hash<Value> hash;
    static_assert(noexcept(hash(a)));
    return hash(a) == hash(Value(a)) && hash(a) != hash(b);
}

/// All six comparisons, and <=>, for `a` less than `b`.
template <class Value> constexpr bool ordered(const Value& a, const Value& b) {
    const Value same = a;
    return a == same && a != b && a < b && a <= b && b > a && b >= a && std::is_lt(a <=> b);
}

template <class Call> bool throws(Call call) {
    try {
        call();
    } catch (const scree::Error& error) {
        return *error.what() != '\0';
    }
    return false;
}

} // namespace old
