// The library's entry point, which scree.gdextension names.

#include "classes.hpp"

#ifdef _WIN32
#define SCREE_GODOT_EXPORT __declspec(dllexport)
#else
#define SCREE_GODOT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" SCREE_GODOT_EXPORT GDExtensionBool
scree_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                 GDExtensionInitialization* initialization) {
    using namespace scree::godot;
    connect(find, library);
    initialization->minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE;
    initialization->initialize = [](void*, GDExtensionInitializationLevel level) {
        if (level == GDEXTENSION_INITIALIZATION_SCENE) {
            register_native_class();
            register_base_node_class();
        }
    };
    initialization->deinitialize = [](void*, GDExtensionInitializationLevel level) {
        if (level == GDEXTENSION_INITIALIZATION_SCENE) {
            const auto unregister =
                SCREE_GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class);
            unregister(this_library(), &SCREE_NAME(base_node_class));
            unregister(this_library(), &SCREE_NAME(native_class));
        }
    };
    return 1;
}
