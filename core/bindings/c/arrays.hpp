#pragma once

// The caller's arrays: those that a call reads or fills whole, and the lists that it writes.

#include "call.hpp"
#include "values.hpp"

#include <cstdio>
#include <span>
#include <string>
#include <type_traits>

namespace scree::c {

inline detail::Status check_array(std::string_view name, const void* array, std::size_t count) {
    return array != nullptr || count == 0
               ? detail::Status{}
               : detail::Status::failure(std::string(name) + " is null, but its length is " +
                                         std::to_string(count));
}

/// Bulk calls copy nothing: these C types are laid out as their C++ twins are.
template <class Twin, class Element> std::span<Twin> span_as(Element* array, std::size_t count) {
    static_assert(sizeof(Twin) == sizeof(Element));
    static_assert(alignof(Twin) == alignof(Element));
    static_assert(std::is_trivially_copyable_v<Twin> && std::is_standard_layout_v<Twin>);
    return {reinterpret_cast<Twin*>(array), array != nullptr ? count : 0};
}

/// Ends a list of `total` elements. It does not allocate, as a short array may be a game's habit.
inline scree_status report_count(std::size_t total, std::size_t capacity, bool only_counts,
                                 std::size_t& count) {
    count = total;
    if (total <= capacity || only_counts) {
        return SCREE_OK;
    }
    std::array<char, 96> message{};
    (void)std::snprintf(
        message.data(), message.size(), "the array has room for %llu, but there are %llu",
        static_cast<unsigned long long>(capacity), static_cast<unsigned long long>(total));
    return fail(SCREE_SHORT_ARRAY, message.data());
}

/// Writes as many values as fit, and counts them all.
template <class Element> class ListWriter {
public:
    ListWriter(Element* array, std::size_t capacity) : array_(array), capacity_(capacity) {}

    detail::Status check(std::string_view name) const {
        return check_array(name, array_, capacity_);
    }
    template <class Value> void operator()(const Value& value) {
        if (total_ < capacity_) {
            array_[total_] = to_c(value);
        }
        ++total_;
    }
    scree_status finish(std::size_t& count) const {
        return report_count(total_, capacity_, array_ == nullptr, count);
    }

private:
    Element* array_;
    std::size_t capacity_;
    std::size_t total_ = 0;
};

template <class Value, class Element>
Outcome write_list(std::span<const Value> values, std::string_view name, Element* array,
                   std::size_t capacity, std::size_t& count) {
    ListWriter list(array, capacity);
    SCREE_TRY(list.check(name));
    for (const Value& value : values) {
        list(value);
    }
    return list.finish(count);
}

} // namespace scree::c
