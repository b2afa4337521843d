#include "classes.hpp"

#include "native.hpp"

#include <exception>
#include <string_view>

namespace scree::godot {
namespace {

void call_method(void* declared, GDExtensionClassInstancePtr instance,
                 const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                 GDExtensionVariantPtr result, GDExtensionCallError* error) noexcept {
    const Method& method = *static_cast<const Method*>(declared);
    Native& native = *static_cast<Native*>(instance);
    Variant& returned = *static_cast<Variant*>(result);
    error->error = GDEXTENSION_CALL_OK;
    try {
        if (count != std::ssize(method.parameters)) {
            throw std::invalid_argument("the number of arguments is wrong");
        }
        returned = method.call(native, reinterpret_cast<const Variant* const*>(arguments));
    } catch (const std::exception& failure) {
        log_error(method.name, "scree: " + native.error_prefix + failure.what());
        returned = Variant::empty(method.result);
    }
}

void register_method(Method& method) {
    constexpr std::uint32_t default_usage = 6;
    constexpr std::uint32_t nil_is_variant = 1U << 17U;
    Name name(method.name);
    Name no_name("");
    void* no_hint = nullptr; // An empty String.
    const auto describe = [&](Type type) {
        return GDExtensionPropertyInfo{type, &no_name, &no_name,
                                       0,    &no_hint, default_usage | nil_is_variant};
    };
    GDExtensionPropertyInfo result = describe(method.result);
    std::vector<GDExtensionPropertyInfo> parameters(method.parameters.size());
    std::ranges::transform(method.parameters, parameters.begin(), describe);
    std::vector metadata(parameters.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);

    GDExtensionClassMethodInfo info{};
    info.name = &name;
    info.method_userdata = &method;
    info.call_func = call_method;
    // Godot calls such a method only with Variants, so every argument's type is checked here.
    info.method_flags = GDEXTENSION_METHOD_FLAG_VARARG;
    info.has_return_value = 1;
    info.return_value_info = &result;
    info.argument_count = static_cast<std::uint32_t>(parameters.size());
    info.arguments_info = parameters.data();
    info.arguments_metadata = metadata.data();
    const auto add =
        SCREE_GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method);
    add(this_library(), &SCREE_NAME(native_class), &info);
}

Methods all_methods() {
    Methods methods;
    methods.add("set_error_prefix",
                [](Native& native, const String& prefix) { native.error_prefix = prefix.text(); });
    for (const auto add :
         {add_events, add_kinds, add_looks, add_outlines, add_sprites, add_world_calls}) {
        add(methods);
    }
    return methods;
}

} // namespace

GDExtensionObjectPtr construct(const Name& base) {
    return SCREE_GODOT(ClassdbConstructObject2, classdb_construct_object2)(&base);
}

void log_error(const char* function, const std::string& message) {
    SCREE_GODOT(PrintError, print_error)(message.c_str(), function, "scree", 0, 0);
}

void register_native_class() {
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    info.create_instance_func = [](void*, GDExtensionBool) {
        GDExtensionObjectPtr object = construct(SCREE_NAME("RefCounted"));
        const auto attach = SCREE_GODOT(ObjectSetInstance, object_set_instance);
        attach(object, &SCREE_NAME(native_class), new Native);
        return object;
    };
    info.free_instance_func = [](void*, GDExtensionClassInstancePtr instance) {
        delete static_cast<Native*>(instance);
    };
    const auto add = SCREE_GODOT(ClassdbRegisterExtensionClass5, classdb_register_extension_class5);
    add(this_library(), &SCREE_NAME(native_class), &SCREE_NAME("RefCounted"), &info);

    static Methods methods = all_methods();
    std::ranges::for_each(methods.list, register_method);
}

} // namespace scree::godot
