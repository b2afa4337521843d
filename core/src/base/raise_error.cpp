// The one file that always follows the project's own choice about exceptions.

#include "base/status.hpp"

#include <scree/error.hpp>

#include <cstdio>
#include <cstdlib>

void scree::detail::raise_error(std::string_view message) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(std::string(message));
#else
    (void)std::fprintf(stderr, "scree: %.*s\n", static_cast<int>(message.size()), message.data());
    std::abort();
#endif
}
