#pragma once

#include "base/hash.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace scree::detail {

/// The save format's checksum, as docs/determinism.md defines it. Eight independent lanes keep
/// it near the speed of a copy, and any change within one word changes the result.
class Checksum {
public:
    static constexpr std::size_t block_size = 64;

    /// Only the last bytes given may be no multiple of `block_size`.
    void add(std::span<const std::byte> bytes) {
        length_ += bytes.size();
        Block lanes = lanes_;
        for (; bytes.size() >= block_size; bytes = bytes.subspan(block_size)) {
            absorb(lanes, bytes.data());
        }
        if (!bytes.empty()) {
            std::array<std::byte, block_size> padded{};
            std::memcpy(padded.data(), bytes.data(), bytes.size());
            absorb(lanes, padded.data());
        }
        lanes_ = lanes;
    }

    [[nodiscard]] std::uint64_t value() const {
        std::uint64_t sum = length_;
        for (const std::uint64_t lane : lanes_) {
            sum = mix(sum ^ lane);
        }
        return sum;
    }

private:
    using Block = std::array<std::uint64_t, block_size / 8>;

    static void absorb(Block& lanes, const std::byte* block) {
        for (std::uint64_t& lane : lanes) {
            std::uint64_t word = 0;
            std::memcpy(&word, block, sizeof word);
            block += sizeof word;
            lane = mix(lane ^ word);
        }
    }

    Block lanes_{1, 2, 3, 4, 5, 6, 7, 8};
    std::uint64_t length_ = 0;
};

} // namespace scree::detail
