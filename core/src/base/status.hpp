#pragma once

// Checks return a Status and never throw, so a front that is built without exceptions can report
// bad input and go on. Whatever follows a passed check can fail only by running out of memory.
// The few that are exported serve the C API of scree::levels.

#include <scree/export.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace scree::detail {

/// The outcome of a check: success, or a message that names what is wrong.
class [[nodiscard]] Status {
public:
    Status() = default;
    SCREE_API static Status failure(std::string message);

    [[nodiscard]] bool ok() const { return !message_; }

    /// Of a failure.
    [[nodiscard]] const std::string& message() const { return *message_; }

private:
    std::unique_ptr<std::string> message_; ///< A pointer, so that success costs one register.
};

/// Returns a failed Status from the enclosing function.
#define SCREE_TRY(check)                                                                           \
    do {                                                                                           \
        if (::scree::detail::Status tried = (check); !tried.ok()) [[unlikely]] {                   \
            return tried;                                                                          \
        }                                                                                          \
    } while (false)

/// Throws Error, or prints and aborts when built without exceptions.
[[noreturn]] void raise_error(std::string_view message);

/// Turns a failure into an Error. Only the public functions call it.
inline void require(const Status& status) {
    if (!status.ok()) [[unlikely]] {
        raise_error(status.message());
    }
}

} // namespace scree::detail
