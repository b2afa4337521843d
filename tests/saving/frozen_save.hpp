#pragma once

#include <scree/scree.hpp>

#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <span>
#include <string>
#include <vector>

namespace scree::test {

/// Opens the file that was kept of that format.
inline void restore_frozen_save(World& world, int version) {
    std::ifstream file(SCREE_SAVED_FILES "/version_" + std::to_string(version) + ".bin",
                       std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    ASSERT_EQ(bytes.at(8), version);
    world.restore(std::as_bytes(std::span(bytes)));
}

} // namespace scree::test
