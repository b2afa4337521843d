#include "variant.hpp"

#include <stdexcept>
#include <utility>

namespace scree::godot {
namespace {

GDExtensionInterfaceGetProcAddress find_in_godot = nullptr;
GDExtensionClassLibraryPtr connected_library = nullptr;

std::string type_name(Type type) {
    void* string = nullptr;
    SCREE_GODOT(VariantGetTypeName, variant_get_type_name)(type, &string);
    const Variant name(GDEXTENSION_VARIANT_TYPE_STRING, &string);
    const auto find_destructor = SCREE_GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor);
    find_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(&string);
    return name.text();
}

/// Godot has two such functions for each type of packed array, which differ only in name.
using ElementAt = void* (*)(void* array, GDExtensionInt index);

ElementAt find_element_at(Type type, const std::string& suffix) {
    const std::string element = type == GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY      ? "byte"
                                : type == GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY   ? "int32"
                                : type == GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY   ? "int64"
                                : type == GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY ? "float32"
                                                                                        : "vector2";
    const std::string name = "packed_" + element + "_array_operator_index" + suffix;
    return reinterpret_cast<ElementAt>(find_function(name.c_str()));
}

struct TypeFunctions {
    GDExtensionVariantFromTypeConstructorFunc wrap;
    GDExtensionVariantGetInternalPtrFunc inside;
    ElementAt element;
    ElementAt writable_element;
};

std::array<TypeFunctions, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> type_functions;

const TypeFunctions& functions_of(Type type) {
    return type_functions[static_cast<std::size_t>(type)];
}

} // namespace

void connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    find_in_godot = find;
    connected_library = library;
    for (std::size_t index = 1; index < type_functions.size(); ++index) {
        const auto type = static_cast<Type>(index);
        type_functions[index] = {
            SCREE_GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor)(type),
            SCREE_GODOT(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)(type),
            find_element_at(type, "_const"), find_element_at(type, "")};
    }
}

GDExtensionClassLibraryPtr this_library() {
    return connected_library;
}

GDExtensionInterfaceFunctionPtr find_function(const char* name) {
    return find_in_godot(name);
}

Name::Name(const char* literal) {
    SCREE_GODOT(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)(this, literal, 1);
}

Variant::Variant(Type type, const void* value) {
    functions_of(type).wrap(this, const_cast<void*>(value));
}

Variant::Variant(const Variant& other) {
    SCREE_GODOT(VariantNewCopy, variant_new_copy)(this, &other);
}

Variant::~Variant() {
    SCREE_GODOT(VariantDestroy, variant_destroy)(this);
}

Variant Variant::empty(Type type) {
    Variant made;
    GDExtensionCallError error{};
    SCREE_GODOT(VariantConstruct, variant_construct)(type, &made, nullptr, 0, &error);
    return made;
}

Type Variant::type() const {
    return SCREE_GODOT(VariantGetType, variant_get_type)(this);
}

void* Variant::inside(Type expected) const {
    if (type() != expected) {
        throw std::invalid_argument("expected " + type_name(expected) + ", but got " +
                                    type_name(type()));
    }
    return functions_of(expected).inside(const_cast<Variant*>(this));
}

std::string Variant::text() const {
    const auto to_utf8 = SCREE_GODOT(StringToUtf8Chars, string_to_utf8_chars);
    const void* const string = inside(GDEXTENSION_VARIANT_TYPE_STRING);
    std::string utf8(static_cast<std::size_t>(to_utf8(string, nullptr, 0)), '\0');
    to_utf8(string, utf8.data(), std::ssize(utf8));
    return utf8;
}

Variant Variant::call_with(const Name& method,
                           std::span<const GDExtensionConstVariantPtr> list) const {
    Variant result;
    GDExtensionCallError error{};
    const auto call_method = SCREE_GODOT(VariantCall, variant_call);
    call_method(const_cast<Variant*>(this), &method, list.data(), std::ssize(list), &result,
                &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        throw std::invalid_argument("a value of type " + type_name(type()) + " does not serve");
    }
    return result;
}

std::size_t Variant::size() const {
    return call(SCREE_NAME("size")).as<std::size_t>(GDEXTENSION_VARIANT_TYPE_INT);
}

void Variant::resize(std::size_t size) const {
    const Variant error = call(SCREE_NAME("resize"), Variant(GDEXTENSION_VARIANT_TYPE_INT, &size));
    if (error.as<std::int64_t>(GDEXTENSION_VARIANT_TYPE_INT) != 0) {
        throw std::bad_alloc();
    }
}

Variant& Variant::operator[](std::size_t index) const {
    return *static_cast<Variant*>(SCREE_GODOT(ArrayOperatorIndex, array_operator_index)(
        inside(GDEXTENSION_VARIANT_TYPE_ARRAY), static_cast<GDExtensionInt>(index)));
}

Variant Variant::get(const Variant& key) const {
    Variant value;
    GDExtensionBool found = 0;
    SCREE_GODOT(VariantGetKeyed, variant_get_keyed)(this, &key, &value, &found);
    return value;
}

void Variant::set(const Variant& key, Variant value) const {
    *static_cast<Variant*>(SCREE_GODOT(DictionaryOperatorIndex, dictionary_operator_index)(
        inside(GDEXTENSION_VARIANT_TYPE_DICTIONARY), &key)) = std::move(value);
}

const void* Variant::elements(Type expected) const {
    return functions_of(expected).element(inside(expected), 0);
}

void* Variant::writable_elements(Type expected) const {
    return functions_of(expected).writable_element(inside(expected), 0);
}

} // namespace scree::godot
