#include "saving/checksum.hpp"

#include "base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace scree::detail {
namespace {

/// As docs/save-format.md defines it. Some pairs of changes cancel out in it, so it is only read.
std::uint64_t checksum_of_version_1(std::span<const std::byte> payload) {
    std::array<std::uint64_t, 8> lanes{1, 2, 3, 4, 5, 6, 7, 8};
    for (std::size_t at = 0; at < payload.size(); at += sizeof lanes) {
        std::array<std::uint64_t, 8> words{};
        std::memcpy(words.data(), &payload[at], std::min(sizeof words, payload.size() - at));
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            lanes[lane] = mix(lanes[lane] ^ words[lane]);
        }
    }
    std::uint64_t sum = payload.size();
    for (const std::uint64_t lane : lanes) {
        sum = mix(sum ^ lane);
    }
    return sum;
}

} // namespace

std::uint64_t checksum_of_stream(Callback<ByteSink> write) {
    XXH3_state_t state{};
    XXH3_64bits_reset(&state);
    auto absorb = [&](std::span<const std::byte> bytes) {
        XXH3_64bits_update(&state, bytes.data(), bytes.size());
    };
    write(ByteSink::to(absorb));
    return XXH3_64bits_digest(&state);
}

std::uint64_t checksum_of(std::span<const std::byte> payload, std::uint32_t version) {
    return version == 1 ? checksum_of_version_1(payload)
                        : XXH3_64bits(payload.data(), payload.size());
}

} // namespace scree::detail
