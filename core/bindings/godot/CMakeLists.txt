# scree_godot, the add-on's library. SCREE_GODOT_INCLUDE is the folder into which Godot has dumped
# gdextension_interface.h, and SCREE_GODOT_CORE is the core to link.
if(NOT SCREE_GODOT_CORE)
    set(SCREE_GODOT_CORE scree::scree)
endif()

add_library(scree_godot MODULE
    native/base_node.cpp
    native/events.cpp
    native/extension.cpp
    native/kinds.cpp
    native/looks.cpp
    native/native_class.cpp
    native/outlines.cpp
    native/sprites.cpp
    native/variant.cpp
    native/world_calls.cpp)
scree_configure_library_code(scree_godot)
scree_build_as_one_unit(scree_godot)
set_target_properties(scree_godot PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(scree_godot PRIVATE ../../include)
target_include_directories(scree_godot SYSTEM PRIVATE "${SCREE_GODOT_INCLUDE}")
target_link_libraries(scree_godot PRIVATE ${SCREE_GODOT_CORE})
if(WIN32)
    set_target_properties(scree_godot PROPERTIES PREFIX "")
elseif(APPLE)
    set_target_properties(scree_godot PROPERTIES SUFFIX .dylib)
endif()
