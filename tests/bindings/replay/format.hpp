#pragma once

// A recording has one call on each line, as a JSON object:
//
//   call     Its name in C, without `scree_`.
//   args     Those of C++, with the object first. Trailing defaults are left out.
//   result   What it must return, or null for nothing found. If absent, it is not compared.
//   filled   What it must have written at the start of its array, or of each of its columns.
//   match    "any_order": sort the filled rows by id first. "first": only the result's first
//            element is the same on every platform, so only that one is recorded.
//
// A struct is an object of its fields. As an argument, a definition lacks those that have their
// default, and a tile lacks its heights unless it is a floor or a ceiling. An id is an integer. A
// float is the double of the same value. What JSON has no form for is an object too:
//
//   {"$float": "Infinity"}            {"$hex": "…"}, for an integer of 2^53 or more
//   {"$enum": "solid", "$value": 1}   {"$room": 20}, an array of that length for the call to fill
//   {"$line": 7}, the very object that the call on that line gave, counting from 1
//
// It ends with `world_state_hash` and `world_destroy`. A replayer prints the number of calls, and
// that hash.

#include "fields.hpp"

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <span>
#include <vector>

namespace scree::replay {

using Json = nlohmann::ordered_json;

template <class Value>
concept HasFields = requires(Value value) {
    for_each_field(value, [](const char*, const auto&) {});
};

inline std::string hex(std::uint64_t value) {
    std::array<char, 17> digits{};
    (void)std::snprintf(digits.data(), digits.size(), "%016" PRIx64, value);
    return digits.data();
}

/// Of a value of C++ or of C, where flags and enumerators are plain integers.
template <class Value> Json encode(const Value& value) {
    Json json;
    if constexpr (HasFields<Value>) {
        for_each_field(value, [&](auto name, const auto& field) { json[name] = encode(field); });
    } else if constexpr (std::same_as<Value, Tile>) {
        json = encode(scree_tile{0, value.tag(), {}, value.left_height(), value.right_height()});
        json["shape"] = encode(value.shape());
    } else if constexpr (std::same_as<Value, scree_contacts>) {
        json = encode(std::span(value.list, value.count));
    } else if constexpr (requires { value.begin(); }) {
        json = Json::array();
        for (const auto& element : value) {
            json.push_back(encode(element));
        }
    } else if constexpr (requires { value.has_value(); }) {
        json = value ? encode(*value) : Json();
    } else if constexpr (requires { value.is_set; }) {
        json = value.is_set ? encode(value.value) : Json();
    } else if constexpr (requires { value.bits(); }) {
        json = encode(value.bits());
    } else if constexpr (std::is_enum_v<Value> && !std::same_as<Value, std::byte>) {
        json["$enum"] = names<Value>.at(static_cast<std::size_t>(value));
        json["$value"] = static_cast<int>(value);
    } else if constexpr (std::same_as<Value, float>) {
        json = std::isinf(value) ? Json{{"$float", value < 0 ? "-Infinity" : "Infinity"}}
                                 : Json(value);
    } else if constexpr (std::same_as<Value, std::uint64_t>) {
        json = value >> 53U != 0 ? Json{{"$hex", hex(value)}} : Json(value);
    } else {
        json = value;
    }
    return json;
}

/// For `any_order`.
inline void sort_by_id(Json& columns) {
    const std::vector<std::uint64_t> ids = columns.at("ids");
    std::vector<std::size_t> order(ids.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](auto a, auto b) { return ids[a] < ids[b]; });
    for (Json& column : columns) {
        Json sorted = Json::array();
        for (const std::size_t row : order) {
            sorted.push_back(std::move(column[row]));
        }
        column = std::move(sorted);
    }
}

} // namespace scree::replay
