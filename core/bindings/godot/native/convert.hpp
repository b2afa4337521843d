#pragma once

// scree's values as Godot's. A conversion from Godot throws if the type or the range is wrong.

#include "variant.hpp"

#include <scree/scree.hpp>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

namespace scree::godot {

/// Each specialisation has Godot's `type`, and `read` or `write` or both.
template <class Value> struct Convert;

template <class Value> [[nodiscard]] decltype(auto) read(const Variant& variant) {
    return Convert<Value>::read(variant);
}
template <class Value> [[nodiscard]] Variant write(const Value& value) {
    return Convert<Value>::write(value);
}

template <class Value>
concept IsId = requires(Value id) {
    Value::from_bits(id.bits());
};

/// For a value that is laid out as Godot's.
template <class Value, Type Twin> struct SameLayout {
    static constexpr Type type = Twin;
    static Value read(const Variant& variant) { return variant.as<Value>(type); }
    static Variant write(const Value& value) { return {type, &value}; }
};

template <> struct Convert<bool> : SameLayout<bool, GDEXTENSION_VARIANT_TYPE_BOOL> {};
template <> struct Convert<Vec2> : SameLayout<Vec2, GDEXTENSION_VARIANT_TYPE_VECTOR2> {};
template <> struct Convert<Box> : SameLayout<Box, GDEXTENSION_VARIANT_TYPE_RECT2> {};
template <> struct Convert<Cell> : SameLayout<Cell, GDEXTENSION_VARIANT_TYPE_VECTOR2I> {};
template <> struct Convert<CellRect> : SameLayout<CellRect, GDEXTENSION_VARIANT_TYPE_RECT2I> {};
static_assert(sizeof(Vec2) == 8 && sizeof(Box) == 16 && sizeof(Cell) == 8 &&
              sizeof(CellRect) == 16);

template <std::integral Integer> struct Convert<Integer> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_INT;
    static Integer read(const Variant& variant) {
        const auto value = variant.as<std::int64_t>(type);
        // A script's integers are signed, so a mask such as ~2 is negative.
        const bool is_mask =
            std::same_as<Integer, Layers> && std::in_range<std::int32_t>(value >> 1);
        if (sizeof(Integer) < sizeof value && !is_mask && !std::in_range<Integer>(value)) {
            throw std::invalid_argument(std::to_string(value) + " is out of range");
        }
        return static_cast<Integer>(value);
    }
    static Variant write(Integer value) {
        const auto wide = static_cast<std::int64_t>(value);
        return {type, &wide};
    }
};

template <> struct Convert<float> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_FLOAT;
    static float read(const Variant& variant) {
        return variant.type() == GDEXTENSION_VARIANT_TYPE_INT
                   ? static_cast<float>(godot::read<std::int64_t>(variant))
                   : static_cast<float>(variant.as<double>(type));
    }
    static Variant write(float value) {
        const auto wide = static_cast<double>(value);
        return {type, &wide};
    }
};

template <class Enum>
requires std::is_enum_v<Enum>
struct Convert<Enum> {
    using Number = std::underlying_type_t<Enum>;
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_INT;
    static Enum read(const Variant& variant) { return Enum{godot::read<Number>(variant)}; }
    static Variant write(Enum value) { return godot::write(static_cast<Number>(value)); }
};

template <IsId Id> struct Convert<Id> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_INT;
    static Id read(const Variant& variant) {
        return Id::from_bits(godot::read<decltype(Id{}.bits())>(variant));
    }
    static Variant write(Id id) { return godot::write(id.bits()); }
};

template <class Value> struct Convert<std::optional<Value>> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    static std::optional<Value> read(const Variant& variant) {
        return variant.type() == type ? std::nullopt : std::optional(godot::read<Value>(variant));
    }
    static Variant write(const std::optional<Value>& value) {
        return value ? godot::write(*value) : Variant();
    }
};

/// A Variant that scripts know to be of one type.
template <Type Known> struct Typed : Variant {
    Typed() : Variant(empty(Known)) {}
    explicit Typed(Variant variant) : Variant(std::move(variant)) { (void)inside(Known); }
};
using Array = Typed<GDEXTENSION_VARIANT_TYPE_ARRAY>;
using Dictionary = Typed<GDEXTENSION_VARIANT_TYPE_DICTIONARY>;
using String = Typed<GDEXTENSION_VARIANT_TYPE_STRING>;

template <Type Known> struct Convert<Typed<Known>> {
    static constexpr Type type = Known;
    static Typed<Known> read(const Variant& variant) { return Typed<Known>(variant); }
    static Variant write(const Variant& variant) { return variant; }
};

template <class Value> void put(const Dictionary& dictionary, const Name& key, const Value& value) {
    dictionary.set(Variant(key), write(value));
}

/// The packed array that holds such elements as they are, or else Array.
template <class Element> constexpr Type array_type() {
    constexpr bool is_number = std::integral<Element> || IsId<Element>;
    return std::same_as<Element, Vec2>         ? GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY
           : std::same_as<Element, float>      ? GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY
           : std::same_as<Element, std::byte>  ? GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY
           : is_number && sizeof(Element) == 4 ? GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY
           : is_number && sizeof(Element) == 8 ? GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY
                                               : GDEXTENSION_VARIANT_TYPE_ARRAY;
}

/// Resizes a packed array, and gives its elements to fill.
template <class Element> std::span<Element> resized(const Variant& array, std::size_t size) {
    array.resize(size);
    return {size > 0 ? static_cast<Element*>(array.writable_elements(array_type<Element>()))
                     : nullptr,
            size};
}

template <class Element> struct Convert<std::span<const Element>> {
    static constexpr Type type = array_type<Element>();

    /// A packed array is not copied.
    static auto read(const Variant& array) {
        (void)array.inside(type);
        const std::size_t size = array.size();
        if constexpr (type == GDEXTENSION_VARIANT_TYPE_ARRAY) {
            std::vector<Element> elements(size);
            for (std::size_t index = 0; index < size; ++index) {
                elements[index] = godot::read<Element>(array[index]);
            }
            return elements;
        } else {
            return std::span(size > 0 ? static_cast<const Element*>(array.elements(type)) : nullptr,
                             size);
        }
    }
    static Variant write(std::span<const Element> elements) {
        Variant array = Variant::empty(type);
        if constexpr (type == GDEXTENSION_VARIANT_TYPE_ARRAY) {
            array.resize(elements.size());
            for (std::size_t index = 0; index < elements.size(); ++index) {
                array[index] = godot::write(elements[index]);
            }
        } else {
            std::ranges::copy(elements, resized<Element>(array, elements.size()).begin());
        }
        return array;
    }
};

template <class Element>
struct Convert<std::vector<Element>> : Convert<std::span<const Element>> {};

} // namespace scree::godot
