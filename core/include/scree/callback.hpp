#pragma once

#include <concepts>

namespace scree::detail {

/// Borrows a callable for the length of one call.
template <class Argument> struct Callback {
    void* target;
    void (*call)(void*, Argument);

    template <std::invocable<Argument> Callable> static Callback to(Callable& callable) {
        return {&callable, [](void* self, Argument it) { (*static_cast<Callable*>(self))(it); }};
    }
    void operator()(Argument argument) const { call(target, argument); }
};

} // namespace scree::detail
