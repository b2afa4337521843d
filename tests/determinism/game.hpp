#pragma once

#include <scree/isa.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace scripted {

/// Nothing here may change the outcome.
struct Setup {
    scree::Isa isa = scree::Isa::scalar;
    int threads = 1;
    /// Halfway through each level, goes on in a fresh world, from a save. Now and then it also
    /// strays and rewinds.
    bool reloads = true;
};

struct Outcome {
    std::uint64_t hash = 0;
    std::vector<std::string_view> never_seen{}; ///< What the script should provoke, and did not.
};

/// Plays four levels with every feature of the public API, and hashes all that scree returns.
[[nodiscard]] Outcome play(const Setup& setup);

} // namespace scripted
