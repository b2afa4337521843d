#pragma once

#include <scree/export.hpp>

#include <stdexcept>

namespace scree {

SCREE_BEGIN_EXPORTED_CLASS
/// Thrown for bad input. The message names the value, and the call has changed nothing.
/// Built without exceptions, the core prints the message and aborts.
class SCREE_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};
SCREE_END_EXPORTED_CLASS

} // namespace scree
