#pragma once

// The two classes that the library gives to Godot.

#include "variant.hpp"

namespace scree::godot {

inline constexpr const char* native_class = "ScreeNative";
inline constexpr const char* base_node_class = "ScreeBase2D";

void register_native_class();
void register_base_node_class();

/// Makes one of Godot's objects, for `object_set_instance` to turn into one of ours.
[[nodiscard]] GDExtensionObjectPtr construct(const Name& base);

void log_error(const char* function, const std::string& message);

} // namespace scree::godot
