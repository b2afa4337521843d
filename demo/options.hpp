#pragma once

#include "draw/canvas.hpp"
#include "stages/site.hpp"

#include <scree/world.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace demo {

/// The command line. `usage` explains each member.
struct Options {
    std::size_t scene = 0; ///< An index into all_scenes.
    std::optional<std::size_t> items{};
    LevelRequest level{};
    scree::WorldDef world{};
    std::uint64_t seed = 1;
    std::optional<std::size_t> steps{};
    std::string screenshot{};
    Size size{1280, 720};
    bool debug = false;
    bool headless = false;
    bool help = false;
};

/// How long a run lasts that nobody can end and that has no --steps.
inline constexpr std::size_t default_steps = 300;

/// Throws scree::Error, with one line that names the flag and what it takes.
[[nodiscard]] Options parse_options(std::span<const std::string_view> arguments);

[[nodiscard]] std::string usage();

} // namespace demo
