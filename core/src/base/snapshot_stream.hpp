#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace scree::detail {

template <class T>
concept RawBytes = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

/// Copies containers to and from a snapshot's bytes, as they are in memory and with no checks.
///
/// A class lists its state once, in `transfer(SnapshotStream&)`, which serves all four passes. Each
/// copy follows a pass that only makes room, so a failed allocation leaves both sides as they were.
class SnapshotStream {
public:
    enum class Pass {
        measure, ///< Counts the bytes that `write` will need.
        write,
        reserve, ///< Makes room in the containers, and changes nothing else.
        read,
    };

    SnapshotStream(Pass pass, std::span<std::byte> bytes) : pass_(pass), bytes_(bytes) {}

    [[nodiscard]] std::size_t size() const { return used_; }
    [[nodiscard]] bool is_reserving() const { return pass_ == Pass::reserve; }
    [[nodiscard]] bool is_copying() const { return pass_ == Pass::write || is_reading(); }
    [[nodiscard]] bool is_reading() const { return pass_ == Pass::read; }

    /// For trivially copyable values, and vectors of them.
    template <class... Parts> void operator()(Parts&... parts) { (transfer(parts), ...); }

    /// For a value that decides what follows it. Returns the one that the snapshot has.
    template <RawBytes T> [[nodiscard]] T kept(T value) {
        if (is_reserving()) {
            std::memcpy(static_cast<void*>(&value), &bytes_[used_], sizeof value);
        }
        transfer(value);
        return value;
    }

    template <RawBytes T> void array(T* first, std::size_t count) {
        const std::size_t size = count * sizeof(T);
        if (pass_ == Pass::write && size > 0) {
            std::memcpy(&bytes_[used_], first, size);
        } else if (is_reading() && size > 0) {
            std::memcpy(static_cast<void*>(first), &bytes_[used_], size);
        }
        used_ += size;
    }

private:
    template <RawBytes T> void transfer(T& value) { array(&value, 1); }

    /// Spare capacity comes back too, since later calls may count on it.
    template <RawBytes T> void transfer(std::vector<T>& list) {
        list.reserve(kept(list.capacity()));
        const std::size_t count = kept(list.size());
        if (is_reading()) {
            list.resize(count);
        }
        array(list.data(), count);
    }

    Pass pass_;
    std::span<std::byte> bytes_;
    std::size_t used_ = 0;
};

} // namespace scree::detail
