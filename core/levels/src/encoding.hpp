#pragma once

#include "text.hpp"

#include <string>

namespace scree::levels {

/// Turns a file's bytes into UTF-8 with no byte-order mark, and fails if they are not text. Returns
/// true if they were no Unicode, and were read as Latin-1.
[[nodiscard]] bool convert_to_utf8(std::string& bytes, const Place& place);

} // namespace scree::levels
