#pragma once

#include "base/arena.hpp"

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <vector>

namespace scree::detail {

/// Grows geometrically until `count` elements fit. Calls allocate through this before they
/// change anything, so that a failed allocation leaves the world as it was.
template <std::movable T> void reserve_for(std::vector<T>& list, std::size_t count) {
    if (count > list.capacity()) {
        list.reserve(std::max({count, list.capacity() * 2, std::size_t{8}}));
    }
}

/// The same for an array that may be large and read at random, which asks for huge pages.
template <std::movable T> void reserve_large(std::vector<T>& list, std::size_t count) {
    if (count > list.capacity()) {
        std::vector<T> larger;
        larger.reserve(std::max({count, list.capacity() * 2, std::size_t{8}}));
        ask_for_huge_pages(larger.data(), larger.capacity() * sizeof(T));
        std::move(list.begin(), list.end(), std::back_inserter(larger));
        list.swap(larger);
    }
}

/// Makes such an array at least so long, with no room to spare: the caller chooses how it grows.
template <std::copyable T> void lengthen(std::vector<T>& list, std::size_t size) {
    if (size > list.size()) {
        std::vector<T> longer;
        reserve_large(longer, size);
        longer.assign(list.begin(), list.end());
        longer.resize(size);
        list.swap(longer);
    }
}

template <std::movable T> void reserve_one_more(std::vector<T>& list) {
    reserve_for(list, list.size() + 1);
}

/// Makes `index` valid in an array that is kept by slot.
template <std::movable T> void grow_to_hold(std::vector<T>& list, std::size_t index) {
    if (index >= list.size()) {
        reserve_for(list, index + 1);
        list.resize(index + 1);
    }
}

} // namespace scree::detail
