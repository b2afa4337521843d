#pragma once

#include "heap.hpp"
#include "support/checks.hpp"

#include <cstddef>

namespace scree::test {

class Memory : public testing::Test {
protected:
    void SetUp() override {
        const std::size_t before = heap::allocation_count();
        (void)TileMap({{0, 0}, 1, 1}, {1, 1});
        if (heap::allocation_count() == before) {
            GTEST_SKIP() << "a DLL keeps its own operator new";
        }
    }
};

} // namespace scree::test
