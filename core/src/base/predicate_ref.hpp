#pragma once

#include <concepts>

namespace scree::detail {

/// Borrows a predicate, so that a long search is compiled once and not for each.
template <class T> class PredicateRef {
public:
    template <std::predicate<const T&> Predicate>
    [[nodiscard]] static PredicateRef to(Predicate& predicate) {
        return {&predicate, [](void* self, const T& value) -> bool {
                    return (*static_cast<Predicate*>(self))(value);
                }};
    }
    bool operator()(const T& value) const { return call_(predicate_, value); }

private:
    PredicateRef(void* predicate, bool (*call)(void*, const T&))
        : predicate_(predicate), call_(call) {}

    void* predicate_;
    bool (*call_)(void*, const T&);
};

} // namespace scree::detail
