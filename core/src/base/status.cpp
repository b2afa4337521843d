#include "base/status.hpp"

#include "base/hints.hpp"

#include <utility>

namespace scree::detail {

SCREE_NOINLINE Status Status::failure(std::string message) {
    Status status;
    status.message_ = std::make_unique<std::string>(std::move(message));
    return status;
}

} // namespace scree::detail
