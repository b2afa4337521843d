#pragma once

#include "saving/format.hpp"
#include "terrain/checks.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

namespace scree::detail {

[[noreturn]] inline void refuse_damaged(const char* cause) {
    fail(std::string("the save is damaged: ") + cause);
}

inline void expect(bool condition, const char* otherwise) {
    if (!condition) [[unlikely]] {
        refuse_damaged(otherwise);
    }
}

/// Reads a save's fields, and throws Error rather than pass its end.
class Reader {
public:
    explicit Reader(std::span<const std::byte> bytes) : rest_(bytes) {}

    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    template <SavedField... Fields> void operator()(Fields&... fields) {
        const std::uint8_t* from = bytes((sizeof fields + ...)).data();
        ((std::memcpy(&fields, from, sizeof fields), from += sizeof fields), ...);
    }

    template <SavedField Field> [[nodiscard]] Field get() {
        Field field{};
        (*this)(field);
        return field;
    }

    void flag(bool& value) {
        const auto byte = get<std::uint8_t>();
        expect(byte <= 1, "a flag is neither 0 nor 1");
        value = byte != 0;
    }

    /// A number of entries, each of at least `entry_size` bytes. It is checked against the bytes
    /// that are left, so a short file cannot ask for much memory.
    [[nodiscard]] std::uint32_t count(std::size_t entry_size, std::size_t limit) {
        const auto value = get<std::uint32_t>();
        expect(value <= limit && value <= rest_.size() / entry_size,
               "a count is too large for the file or past its limit");
        return value;
    }

    [[nodiscard]] std::span<const std::uint8_t> bytes(std::size_t size) {
        expect(size <= rest_.size(), "its contents run past its end");
        const std::span taken(reinterpret_cast<const std::uint8_t*>(rest_.data()), size);
        rest_ = rest_.subspan(size);
        return taken;
    }

private:
    std::span<const std::byte> rest_;
};

} // namespace scree::detail
