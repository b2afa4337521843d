#pragma once

#include "terrain/box_index.hpp"
#include "terrain/checks.hpp"
#include "terrain/reserve.hpp"

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace scree::detail {

template <class T>
concept Identified = std::default_initializable<T> && std::same_as<decltype(T::id), std::uint64_t>;

/// Gives bodies and magnets their ids and their slots. A free slot's id is zero.
template <Identified T> class Registry {
public:
    static constexpr std::uint64_t max_serial = (std::uint64_t{1} << (64 - id_slot_bits)) - 1;

    Registry(const char* things, std::size_t limit) : things_(things), limit_(limit) {}

    [[nodiscard]] std::size_t size() const { return slots_.size() - free_.size(); }
    [[nodiscard]] std::size_t limit() const { return limit_; }
    [[nodiscard]] std::span<T> slots() { return slots_; }
    [[nodiscard]] std::span<const T> slots() const { return slots_; }

    /// The last is used first.
    [[nodiscard]] std::span<const std::uint32_t> free_slots() const { return free_; }
    [[nodiscard]] std::uint64_t last_serial() const { return last_serial_; }

    [[nodiscard]] T& operator[](std::uint64_t id) { return slots_[slot_of(id)]; }
    [[nodiscard]] const T& operator[](std::uint64_t id) const { return slots_[slot_of(id)]; }
    [[nodiscard]] bool contains(std::uint64_t id) const {
        return id != 0 && slot_of(id) < slots_.size() && slots_[slot_of(id)].id == id;
    }

    /// The id that `add` will give, which then cannot fail.
    std::uint64_t reserve() {
        if (size() == limit_ || last_serial_ == max_serial) {
            fail("the world has reached its limit of " + std::to_string(limit_) + " " + things_);
        }
        if (free_.empty()) {
            reserve_one_more(slots_);
            reserve_for(free_, slots_.size() + 1);
        }
        return (last_serial_ + 1) << id_slot_bits | (free_.empty() ? slots_.size() : free_.back());
    }

    T& add() {
        const std::uint64_t id = reserve();
        if (free_.empty()) {
            slots_.emplace_back();
        } else {
            free_.pop_back();
        }
        ++last_serial_;
        (*this)[id].id = id;
        return (*this)[id];
    }

    void erase(std::uint64_t id) {
        (*this)[id] = T{};
        list_free(slot_of(id));
    }

    /// Starts on a saved layout. The caller then gives each slot its id or lists it as free.
    void assign_slots(std::size_t count, std::uint64_t last_serial) {
        slots_.resize(count);
        free_.reserve(count);
        last_serial_ = last_serial;
    }
    void list_free(std::uint32_t slot) { free_.push_back(slot); }

private:
    const char* things_;
    std::size_t limit_;
    std::vector<T> slots_;
    std::vector<std::uint32_t> free_;
    std::uint64_t last_serial_ = 0;
};

} // namespace scree::detail
