#include "options.hpp"

#include "stages/scene.hpp"

#include <CLI/CLI.hpp>
#include <scree/error.hpp>

#include <charconv>
#include <filesystem>
#include <limits>

namespace demo {
namespace {

/// Puts what `read` makes of a flag's value in its place. Any other value is refused in the words
/// of `wanted`.
CLI::Validator
accepting(const std::string& wanted,
          const std::function<std::optional<std::string>(const std::string&)>& read) {
    const auto check = [=](std::string& text) {
        const std::optional<std::string> value = read(text);
        if (!value) {
            return "takes " + wanted + ", not '" + text + "'";
        }
        text = *value;
        return std::string();
    };
    return {check, ""};
}

/// CLI11 alone would read 010 as eight, and -1 as a huge count.
template <std::integral Number> CLI::Validator whole_number(Number low, Number high) {
    const auto read = [=](const std::string& text) -> std::optional<std::string> {
        Number number{};
        const char* const end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, number);
        const bool fits = error == std::errc{} && stop == end && number >= low && number <= high;
        return fits ? std::optional(std::to_string(number)) : std::nullopt;
    };
    return accepting("a whole number from " + std::to_string(low) + " to " + std::to_string(high),
                     read);
}

/// Turns a name into its index.
CLI::Validator one_of(const std::vector<std::string>& names, std::string wanted) {
    for (const std::string& name : names) {
        wanted.append(name == names.front() ? " " : ", ").append(name);
    }
    return accepting(wanted, [=](const std::string& text) {
        const auto found = std::ranges::find(names, text);
        return found != names.end() ? std::optional(std::to_string(found - names.begin()))
                                    : std::nullopt;
    });
}

CLI::Validator such_that(const std::string& wanted, bool (*holds)(const std::string&)) {
    return accepting(wanted, [=](const std::string& text) {
        return holds(text) ? std::optional(text) : std::nullopt;
    });
}

/// A flag with no value would otherwise take the next flag for one.
CLI::Validator any_name() {
    return such_that(
        "a name", [](const std::string& text) { return !text.empty() && !text.starts_with("--"); });
}

void add_level_flags(CLI::App& app, LevelRequest& level) {
    CLI::Option* const file =
        app.add_option("--level", level.file, "play mine in a Tiled, LDtk, CSV or text level")
            ->type_name("FILE")
            ->check(any_name());
    const auto add_name = [&](const char* flag, std::string& name, const char* meaning) {
        app.add_option(flag, name, meaning)->type_name("NAME")->check(any_name())->needs(file);
    };
    add_name("--layer", level.layer, "the collision layer, where it is not found by convention");
    add_name("--one-way-layer", level.one_way_layer, "the layer of one-way platforms");
    add_name("--level-name", level.name, "which level of an LDtk project (the first)");
    using Limits = std::numeric_limits<int>;
    app.add_option("--csv-empty", level.csv_empty, "the number that means an empty cell in CSV")
        ->type_name("NUMBER")
        ->transform(whole_number(Limits::min(), Limits::max()))
        ->needs(file);
}

void add_world_flags(CLI::App& app, Options& options) {
    std::vector<std::string> scenes;
    scenes.reserve(all_scenes.size());
    std::string listed;
    for (const SceneEntry& scene : all_scenes) {
        listed.append(scenes.empty() ? "" : ", ").append(scenes.emplace_back(scene.name));
    }
    app.add_option("--scene", options.scene, listed + " (" + scenes.front() + ")")
        ->type_name("NAME")
        ->transform(one_of(scenes, "one of"));
    app.add_option("--items", options.items, "how many items, enemies or bullets")
        ->type_name("NUMBER")
        ->transform(whole_number<std::size_t>(0, most_items));
    app.add_option("--seed", options.seed, "for the generated world and its items (1)")
        ->type_name("NUMBER")
        ->transform(whole_number<std::uint64_t>(0, UINT64_MAX));

    std::vector<std::string> isas;
    for (const scree::Isa isa : scree::supported_isas()) {
        isas.emplace_back(scree::isa_name(isa));
    }
    app.add_option_function<std::size_t>(
           "--isa", [&](std::size_t index) { options.world.isa = scree::supported_isas()[index]; },
           "scalar, sse2, avx2, avx512 or neon (the widest that the CPU has)")
        ->type_name("NAME")
        ->transform(one_of(isas, "one that this CPU runs:"));
    app.add_option("--threads", options.world.threads, "threads for the world (1)")
        ->type_name("NUMBER")
        ->transform(whole_number(1, 256));
}

void add_output_flags(CLI::App& app, Options& options) {
    app.add_option("--steps", options.steps,
                   "end after that many steps of 1/60 s (300 when headless or with --screenshot)")
        ->type_name("NUMBER")
        ->transform(whole_number<std::size_t>(0, 1'000'000'000));
    // Checked now, so that a long run does not end in a refusal.
    app.add_option("--screenshot", options.screenshot,
                   "save the last frame as .png, .jpg or .bmp; needs no display")
        ->type_name("FILE")
        ->check(such_that("a name that ends in .png, .jpg or .bmp",
                          [](const std::string& file) {
                              const auto type = std::filesystem::path(file).extension();
                              return type == ".png" || type == ".jpg" || type == ".bmp";
                          }))
        ->check(such_that("a file in a folder that exists", [](const std::string& file) {
            return std::filesystem::is_directory(std::filesystem::absolute(file).parent_path());
        }));
    const auto set_size = [&](const std::string& text) {
        const std::size_t cross = text.find('x');
        std::string width = text.substr(0, cross);
        std::string height = cross == std::string::npos ? "" : text.substr(cross + 1);
        if (!whole_number(320, 8192)(width).empty() || !whole_number(200, 8192)(height).empty()) {
            throw CLI::ValidationError("--size", "takes a size from 320x200 to 8192x8192, such as "
                                                 "1280x720, not '" +
                                                     text + "'");
        }
        options.size = {std::stoul(width), std::stoul(height)};
    };
    app.add_option_function<std::string>("--size", set_size,
                                         "of the window and the screenshot (1280x720)")
        ->type_name("WxH");

    const auto add_switch = [&](const char* flag, bool& value, const char* meaning) {
        app.add_flag(flag, value, meaning)
            ->check(such_that("no value", [](const std::string& text) { return text == "true"; }));
    };
    add_switch("--whole-map", options.whole_map, "start zoomed out, with the whole map in sight");
    add_switch("--plain-loop", options.plain_loop, "start with the plain loop in place of scree");
    add_switch("--debug", options.debug, "start in the debug view");
    add_switch("--headless", options.headless,
               "open no window, run at full speed, and print counts and timings");
}

void check_scene(const Options& options) {
    const SceneEntry& scene = all_scenes[options.scene];
    const std::string name(scene.name);
    if (!options.level.file.empty() && name != "mine") {
        throw scree::Error("--level is played in the scene mine, not in " + name);
    }
    if (options.items > scene.most) {
        throw scree::Error("--items takes at most " + std::to_string(scene.most) +
                           " in the scene " + name);
    }
    if (options.plain_loop && !scene.has_plain_loop) {
        throw scree::Error("--plain-loop is for rain, fountain, vacuum and loot, not for " + name);
    }
}

} // namespace

Options parse_options(const std::vector<std::string>& arguments) {
    Options options;
    CLI::App app("The demo of scree. The keys are shown in the window.", "scree-demo");
    app.option_defaults()->take_last();
    app.get_formatter()->column_width(40);
    add_world_flags(app, options);
    add_level_flags(app, options.level);
    add_output_flags(app, options);
    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        return {.help = app.help()};
    } catch (const CLI::ParseError& error) {
        throw scree::Error(std::string(error.what()) + " (see --help)");
    }
    check_scene(options);
    return options;
}

} // namespace demo
