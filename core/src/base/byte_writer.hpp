#pragma once

#include <scree/callback.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

namespace scree::detail {

/// Stored as its own bytes, which are little-endian on every CPU that scree builds for. A struct
/// must have no padding.
template <class T>
concept ByteField =
    std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::same_as<T, bool>;

/// Packs fields, and hands them to a sink in blocks that fit the cache.
class ByteWriter {
public:
    /// Every block but the last is this long.
    static constexpr std::size_t block_size = 8192;

    explicit ByteWriter(Callback<std::span<const std::byte>> sink) : sink_(sink) {}

    template <ByteField... Fields> void operator()(const Fields&... fields) {
        static_assert((sizeof fields + ...) <= overhang);
        std::size_t used = used_;
        ((std::memcpy(buffer_.data() + used, &fields, sizeof fields), used += sizeof fields), ...);
        used_ = used;
        if (used >= block_size) [[unlikely]] {
            flush(block_size);
        }
    }
    void flag(bool value) { (*this)(std::uint8_t{value}); }
    void count(std::size_t value) { (*this)(static_cast<std::uint32_t>(value)); }

    void bytes(std::span<const std::uint8_t> data) {
        while (!data.empty()) {
            const std::size_t part = std::min(data.size(), block_size - used_);
            std::memcpy(buffer_.data() + used_, data.data(), part);
            used_ += part;
            data = data.subspan(part);
            if (used_ == block_size) {
                flush(block_size);
            }
        }
    }

    void finish() { flush(used_); }

private:
    static constexpr std::size_t overhang = 128; ///< The most that one call writes.

    void flush(std::size_t size) {
        sink_({buffer_.data(), size});
        used_ -= size;
        std::memmove(buffer_.data(), buffer_.data() + size, used_);
    }

    Callback<std::span<const std::byte>> sink_;
    std::size_t used_ = 0;
    std::array<std::byte, block_size + overhang> buffer_{};
};

} // namespace scree::detail
