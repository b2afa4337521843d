#pragma once

#include <concepts>

namespace scree::detail {

/// Runs an action that cannot fail when its scope ends, by an exception too.
template <std::invocable Action> class ScopeExit {
public:
    explicit ScopeExit(Action action) : action_(action) {}
    ScopeExit(const ScopeExit&) = delete;
    ScopeExit& operator=(const ScopeExit&) = delete;
    ~ScopeExit() { action_(); }

private:
    Action action_;
};

} // namespace scree::detail
