#pragma once

// The little of Godot's C interface that the add-on needs, for a single-precision build.

#include <gdextension_interface.h>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace scree::godot {

using Type = GDExtensionVariantType;

/// Call it before anything else here.
void connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

[[nodiscard]] GDExtensionClassLibraryPtr this_library();
[[nodiscard]] GDExtensionInterfaceFunctionPtr find_function(const char* name);

/// One of Godot's functions, which is looked up once.
#define SCREE_GODOT(Signature, name)                                                               \
    ([] {                                                                                          \
        static const auto found_ = reinterpret_cast<GDExtensionInterface##Signature>(              \
            ::scree::godot::find_function(#name));                                                 \
        return found_;                                                                             \
    }())

/// A StringName that Godot keeps for good, so its text must be a literal.
class Name {
public:
    explicit Name(const char* literal);

    [[nodiscard]] bool is(GDExtensionConstStringNamePtr other) const {
        return data_ == *static_cast<void* const*>(other);
    }

private:
    void* data_ = nullptr;
};

/// A Name that is made once.
#define SCREE_NAME(literal)                                                                        \
    ([]() -> const ::scree::godot::Name& {                                                         \
        static const ::scree::godot::Name made(literal);                                           \
        return made;                                                                               \
    }())

/// Copies share a packed array, an Array or a Dictionary, as they do in a script.
class Variant {
public:
    Variant() = default;
    /// `value` is laid out as Godot's own value of that type.
    Variant(Type type, const void* value);
    explicit Variant(const Name& name) : Variant(GDEXTENSION_VARIANT_TYPE_STRING_NAME, &name) {}
    Variant(const Variant& other);
    Variant(Variant&& other) noexcept { bytes_.swap(other.bytes_); }
    Variant& operator=(Variant other) noexcept {
        bytes_.swap(other.bytes_);
        return *this;
    }
    ~Variant();

    /// The type's default: zero, false or empty.
    [[nodiscard]] static Variant empty(Type type);

    [[nodiscard]] Type type() const;

    /// Godot's value inside. It throws if that is of another type.
    [[nodiscard]] void* inside(Type expected) const;
    template <class Value> [[nodiscard]] const Value& as(Type expected) const {
        return *static_cast<const Value*>(inside(expected));
    }
    [[nodiscard]] std::string text() const;

    /// It throws if Godot cannot make the call.
    Variant call(const Name& method, const std::same_as<Variant> auto&... arguments) const {
        const std::array<GDExtensionConstVariantPtr, sizeof...(arguments)> list{&arguments...};
        return call_with(method, list);
    }

    // Of any array or a Dictionary.
    [[nodiscard]] std::size_t size() const;
    void resize(std::size_t size) const;

    // Of an Array. The index must be below its size.
    [[nodiscard]] Variant& operator[](std::size_t index) const;

    // Of a Dictionary. A missing key gives null.
    [[nodiscard]] Variant get(const Variant& key) const;
    void set(const Variant& key, Variant value) const;

    /// The first element of a packed array that is not empty. Writing needs a copy of its own, if
    /// Godot still shares the elements.
    [[nodiscard]] const void* elements(Type expected) const;
    [[nodiscard]] void* writable_elements(Type expected) const;

private:
    Variant call_with(const Name& method, std::span<const GDExtensionConstVariantPtr> list) const;

    std::array<std::uint64_t, 3> bytes_{}; ///< All zero is null.
};

} // namespace scree::godot
