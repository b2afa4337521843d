#include "call.hpp"

#include <cstdio>

namespace scree::c {
namespace {

// Of a fixed size, so that running out of memory can be reported.
thread_local std::array<char, 4096> last_error{};

} // namespace

scree_status fail(scree_status status, std::string_view message) noexcept {
    last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
    return status;
}

scree_status fail_as_null(std::string_view names, std::size_t index) noexcept {
    for (; index > 0; --index) {
        names.remove_prefix(names.find(", ") + 2);
    }
    const std::string_view name = names.substr(0, names.find(','));
    (void)std::snprintf(last_error.data(), last_error.size(), "%.*s is null",
                        static_cast<int>(name.size()), name.data());
    return SCREE_BAD_INPUT;
}

} // namespace scree::c

const char* scree_last_error() {
    return scree::c::last_error.data();
}
