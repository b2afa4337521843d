#include "options.hpp"

#include "stages/scene.hpp"

#include <scree/error.hpp>

#include <charconv>
#include <filesystem>
#include <limits>

namespace demo {
namespace {

/// A flag's value, with readers that refuse it in the flag's name.
struct Value {
    std::string_view flag;
    std::string_view text;

    [[noreturn]] void refuse(const std::string& wanted) const {
        throw scree::Error(std::string(flag) + " takes " + wanted + ", not '" + std::string(text) +
                           "'");
    }

    template <std::integral Number> [[nodiscard]] Number number(Number low, Number high) const {
        Number result{};
        const char* const end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, result);
        if (error != std::errc{} || stop != end || result < low || result > high) {
            refuse("a whole number from " + std::to_string(low) + " to " + std::to_string(high));
        }
        return result;
    }

    /// The index of the entry of that name.
    template <class Entries, std::invocable<typename Entries::value_type> Name>
    [[nodiscard]] std::size_t choice(const Entries& entries, Name name, std::string wanted) const {
        for (std::size_t index = 0; index < entries.size(); ++index) {
            if (name(entries[index]) == text) {
                return index;
            }
            wanted.append(index == 0 ? " " : ", ").append(name(entries[index]));
        }
        refuse(wanted);
    }

    [[nodiscard]] Size size() const {
        const std::size_t cross = text.find('x');
        if (cross == std::string_view::npos) {
            refuse("a width and a height, such as 1280x720");
        }
        return {Value{flag, text.substr(0, cross)}.number<std::size_t>(320, 8192),
                Value{flag, text.substr(cross + 1)}.number<std::size_t>(200, 8192)};
    }

    /// Checked now, so that a long run does not end in a refusal.
    [[nodiscard]] std::string picture_file() const {
        const std::filesystem::path file(text);
        const std::filesystem::path type = file.extension();
        if (type != ".png" && type != ".jpg" && type != ".bmp") {
            refuse("a name that ends in .png, .jpg or .bmp");
        }
        if (file.has_parent_path() && !std::filesystem::is_directory(file.parent_path())) {
            refuse("a file in a folder that exists");
        }
        return std::string(text);
    }
};

struct Flag {
    std::string_view name;
    std::string_view value; ///< Empty for a switch.
    std::string_view meaning;
    void (*apply)(Options&, const Value&);
};

using Limits = std::numeric_limits<int>;

constexpr std::array<Flag, 16> flags{{
    {"--scene", "NAME", "mine (the default), rain, fountain, vacuum, crowd, platforms or methods",
     [](Options& to, const Value& value) {
         to.scene = value.choice(
             all_scenes, [](SceneEntry scene) { return scene.name; }, "one of");
     }},
    {"--items", "N", "how many items, or actors in crowd",
     [](Options& to, const Value& value) { to.items = value.number<std::size_t>(0, 10'000'000); }},
    {"--level", "FILE", "play mine in a Tiled, LDtk, CSV or text level",
     [](Options& to, const Value& value) { to.level.file = value.text; }},
    {"--layer", "NAME", "the level's collision layer, where it is not found by convention",
     [](Options& to, const Value& value) { to.level.layer = value.text; }},
    {"--one-way-layer", "NAME", "the level's layer of one-way platforms",
     [](Options& to, const Value& value) { to.level.one_way_layer = value.text; }},
    {"--level-name", "NAME", "which level of an LDtk project (the first)",
     [](Options& to, const Value& value) { to.level.name = value.text; }},
    {"--csv-empty", "N", "the number that means an empty cell in a CSV level",
     [](Options& to, const Value& value) {
         to.level.csv_empty = value.number(Limits::min(), Limits::max());
     }},
    {"--isa", "NAME", "scalar, sse2, avx2, avx512 or neon (the widest that the CPU has)",
     [](Options& to, const Value& value) {
         const auto isas = scree::supported_isas();
         to.world.isa = isas[value.choice(isas, scree::isa_name, "one that this CPU runs:")];
     }},
    {"--threads", "N", "threads for the item step (1)",
     [](Options& to, const Value& value) { to.world.threads = value.number(1, 256); }},
    {"--seed", "N", "for the generated world and its items (1)",
     [](Options& to, const Value& value) { to.seed = value.number<std::uint64_t>(0, UINT64_MAX); }},
    {"--steps", "N", "end after N steps of 1/60 s (300 when headless or with --screenshot)",
     [](Options& to, const Value& value) {
         to.steps = value.number<std::size_t>(0, 1'000'000'000);
     }},
    {"--screenshot", "FILE", "save the last frame as .png, .jpg or .bmp; needs no display",
     [](Options& to, const Value& value) { to.screenshot = value.picture_file(); }},
    {"--size", "WxH", "of the window and the screenshot (1280x720)",
     [](Options& to, const Value& value) { to.size = value.size(); }},
    {"--debug", "", "start in the debug view", [](Options& to, const Value&) { to.debug = true; }},
    {"--headless", "", "open no window, run at full speed, and print counts and timings",
     [](Options& to, const Value&) { to.headless = true; }},
    {"--help", "", "print this", [](Options& to, const Value&) { to.help = true; }},
}};

void check_together(const Options& options) {
    const std::string_view scene = all_scenes[options.scene].name;
    if (options.level.file.empty() && options.level != LevelRequest{}) {
        throw scree::Error(
            "--layer, --one-way-layer, --level-name and --csv-empty need --level FILE");
    }
    if (!options.level.file.empty() && scene != "mine") {
        throw scree::Error("--level is played in the scene mine, not in " + std::string(scene));
    }
    if (scene == "crowd" && options.items > std::size_t{1'000'000}) {
        throw scree::Error("--items takes at most 1000000 in the scene crowd");
    }
}

} // namespace

Options parse_options(std::span<const std::string_view> arguments) {
    Options options;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string_view argument = arguments[index];
        const std::string name(argument.substr(0, argument.find('=')));
        const auto flag = std::find_if(flags.begin(), flags.end(),
                                       [&](const Flag& known) { return known.name == name; });
        if (flag == flags.end()) {
            throw scree::Error("unknown flag '" + std::string(argument) + "': see --help");
        }
        Value value{name, {}};
        if (name.size() < argument.size()) {
            value.text = argument.substr(name.size() + 1);
        } else if (!flag->value.empty() && index + 1 < arguments.size() &&
                   !arguments[index + 1].starts_with("--")) {
            value.text = arguments[++index];
        }
        if (flag->value.empty() && !value.text.empty()) {
            value.refuse("no value");
        }
        if (!flag->value.empty() && value.text.empty()) {
            throw scree::Error(name + " needs a value: " + std::string(flag->value));
        }
        flag->apply(options, value);
    }
    check_together(options);
    return options;
}

std::string usage() {
    std::string text = "Usage: scree-demo [flags]\nThe keys are shown in the window.\n\n";
    for (const Flag& flag : flags) {
        std::string left = "  " + std::string(flag.name) + ' ' + std::string(flag.value);
        left.resize(24, ' ');
        text.append(left).append(flag.meaning).append("\n");
    }
    return text;
}

} // namespace demo
