#pragma once

#include "draw/canvas.hpp"
#include "stages/site.hpp"

#include <scree/world.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace demo {

/// The command line. `--help` explains each member.
struct Options {
    std::size_t scene = 0; ///< An index into all_scenes.
    std::optional<std::size_t> items{};
    LevelRequest level{};
    scree::WorldDef world{};
    std::uint64_t seed = 1;
    std::optional<std::size_t> steps{};
    std::string screenshot{};
    Size size{1280, 720};
    bool whole_map = false;
    bool plain_loop = false;
    bool debug = false;
    bool headless = false;
    std::string help{}; ///< The text that --help asks for, or else empty.
};

/// How long a run lasts that nobody can end and that has no --steps.
inline constexpr std::size_t default_steps = 300;

/// Throws scree::Error, with one line that names the flag and what it takes.
[[nodiscard]] Options parse_options(const std::vector<std::string>& arguments);

} // namespace demo
