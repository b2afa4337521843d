#pragma once

#include "base/byte_writer.hpp"
#include "base/hints.hpp"
#include "base/status.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

namespace scree::detail {

/// Reads what a ByteWriter wrote. It remembers its first fault, such as passing the end, and reads
/// zeros from then on. So fields are read freely, and `expect` is asked before they are trusted.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes, std::uint32_t version = 0)
        : rest_(bytes), version_(version) {}

    /// Of the format that the bytes are in.
    [[nodiscard]] std::uint32_t version() const { return version_; }

    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    /// Fails with the first fault so far, or else with `otherwise` unless `condition` holds.
    Status expect(bool condition, const char* otherwise) {
        if (!condition) [[unlikely]] {
            fail(otherwise);
        }
        return status();
    }
    Status status() const { return fault_ == nullptr ? Status{} : damaged(fault_); }

    template <ByteField... Fields> void operator()(Fields&... fields) {
        if (const std::span taken = bytes((sizeof fields + ...)); !taken.empty()) [[likely]] {
            const std::uint8_t* from = taken.data();
            ((std::memcpy(&fields, from, sizeof fields), from += sizeof fields), ...);
        } else {
            ((fields = {}), ...);
        }
    }

    template <ByteField Field> [[nodiscard]] Field get() {
        Field field{};
        (*this)(field);
        return field;
    }

    void flag(bool& value) {
        const auto byte = get<std::uint8_t>();
        if (byte > 1) {
            fail("a flag is neither 0 nor 1");
        }
        value = byte == 1;
    }

    /// A number of entries, each of at least `entry_size` bytes. It is checked against the bytes
    /// that are left, so a short file cannot ask for much memory.
    [[nodiscard]] std::uint32_t count(std::size_t entry_size, std::size_t limit) {
        const auto value = get<std::uint32_t>();
        if (value > limit || value > rest_.size() / entry_size) {
            fail("a count is too large for the file or past its limit");
            return 0;
        }
        return value;
    }

    /// Empty after a fault.
    [[nodiscard]] std::span<const std::uint8_t> bytes(std::size_t size) {
        if (size > rest_.size()) [[unlikely]] {
            fail("its contents run past its end");
            return {};
        }
        const std::span taken(reinterpret_cast<const std::uint8_t*>(rest_.data()), size);
        rest_ = rest_.subspan(size);
        return taken;
    }

private:
    SCREE_NOINLINE static Status damaged(const char* fault) {
        return Status::failure(std::string("the save is damaged: ") + fault);
    }

    void fail(const char* fault) {
        fault_ = fault_ != nullptr ? fault_ : fault;
        rest_ = {};
    }

    std::span<const std::byte> rest_;
    std::uint32_t version_;
    const char* fault_ = nullptr;
};

} // namespace scree::detail
