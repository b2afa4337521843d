// The editor runs no script that lacks @tool, and a player's script seldom has it. It does run
// native classes and static functions. So this base of all the nodes calls two static functions of
// node_2d.gd, and every node has its warnings and its outline whatever script it carries.

#include "classes.hpp"

#include <exception>

namespace scree::godot {
namespace {

Variant call_script(GDExtensionObjectPtr object, const Name& function) noexcept {
    try {
        const Variant node(GDEXTENSION_VARIANT_TYPE_OBJECT, &object);
        return node.call(SCREE_NAME("get_script")).call(function, node);
    } catch (const std::exception&) {
        return {}; // Its script is gone, or does not compile.
    }
}

void give_warnings(GDExtensionClassInstancePtr node, const GDExtensionConstTypePtr*,
                   GDExtensionTypePtr result) {
    constexpr Type type = GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY;
    if (Variant found = call_script(node, SCREE_NAME("_scree_warnings")); found.type() == type) {
        const auto find = SCREE_GODOT(GetVariantToTypeConstructor, get_variant_to_type_constructor);
        find(type)(result, &found);
    }
}

GDExtensionObjectPtr create_node(void*, GDExtensionBool notifies) {
    GDExtensionObjectPtr object = construct(SCREE_NAME("Node2D"));
    const auto attach = SCREE_GODOT(ObjectSetInstance, object_set_instance);
    attach(object, &SCREE_NAME(base_node_class), object);
    if (notifies != 0) {
        constexpr std::int64_t postinitialize = 0;
        Variant(GDEXTENSION_VARIANT_TYPE_OBJECT, &object)
            .call(SCREE_NAME("notification"),
                  Variant(GDEXTENSION_VARIANT_TYPE_INT, &postinitialize));
    }
    return object;
}

} // namespace

void register_base_node_class() {
    GDExtensionClassCreationInfo5 info{};
    // Not virtual: Godot would know no defaults of such a class, and save every field of Node2D.
    info.is_exposed = 1;
    info.create_instance_func = create_node;
    info.free_instance_func = [](void*, GDExtensionClassInstancePtr) {};
    info.notification_func = [](GDExtensionClassInstancePtr node, std::int32_t what,
                                GDExtensionBool) {
        constexpr std::int32_t enter_tree = 10;
        if (what == enter_tree) {
            call_script(node, SCREE_NAME("_scree_enter_editor"));
        }
    };
    info.get_virtual_func = [](void*, GDExtensionConstStringNamePtr name, std::uint32_t) {
        return SCREE_NAME("_get_configuration_warnings").is(name) ? give_warnings : nullptr;
    };
    const auto add = SCREE_GODOT(ClassdbRegisterExtensionClass5, classdb_register_extension_class5);
    add(this_library(), &SCREE_NAME(base_node_class), &SCREE_NAME("Node2D"), &info);
}

} // namespace scree::godot
