#include "base/status.hpp"

#include "base/hints.hpp"

#include <scree/error.hpp>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace scree::detail {

SCREE_NOINLINE Status Status::failure(std::string message) {
    Status status;
    status.message_ = std::make_unique<std::string>(std::move(message));
    return status;
}

SCREE_NOINLINE void raise_error(std::string_view message) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(std::string(message));
#else
    (void)std::fprintf(stderr, "scree: %.*s\n", static_cast<int>(message.size()), message.data());
    std::abort();
#endif
}

} // namespace scree::detail
