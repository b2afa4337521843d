#pragma once

#include <scree/callback.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace scree::detail {

using ByteSink = Callback<std::span<const std::byte>>;

/// XXH3, 64 bits wide, of all that `write` gives to its sink.
[[nodiscard]] std::uint64_t checksum_of_stream(Callback<ByteSink> write);

/// What the header of a save of that format version holds for this payload.
[[nodiscard]] std::uint64_t checksum_of(std::span<const std::byte> payload, std::uint32_t version);

} // namespace scree::detail
