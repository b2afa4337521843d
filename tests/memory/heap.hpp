#pragma once

// This program replaces the global operator new, to count allocations and to make them fail.

#include <cstddef>

namespace scree::test::heap {

std::size_t allocation_count();
std::size_t bytes_in_use();

/// While it lives, allocations after the first `allowed` throw std::bad_alloc.
class Shortage {
public:
    explicit Shortage(std::size_t allowed);
    Shortage(const Shortage&) = delete;
    Shortage& operator=(const Shortage&) = delete;
    ~Shortage();
};

} // namespace scree::test::heap
