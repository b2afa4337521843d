#pragma once

// What the tests and the fuzzer know of a saved file, from docs/save-format.md.

#include <cstddef>
#include <span>
#include <vector>

namespace scree::test {

inline constexpr std::size_t version_offset = 8;

/// Makes the header's length and checksum right, so that damage reaches the parser.
void reseal(std::vector<std::byte>& file);

enum class Restored { refused, working, faulty };

/// Faulty: a refusal changed the world, or an accepted file gave one that loses items, or that
/// does not come back the same from another save.
Restored restore_and_play(std::span<const std::byte> file);

} // namespace scree::test
