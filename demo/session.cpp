#include "session.hpp"

#include "play/loot.hpp"

#include <scenes/cave.hpp>

#include <cctype>
#include <cmath>
#include <thread>

namespace demo {
namespace {

constexpr std::array<std::size_t, 10> count_steps{1'000,  2'000,   5'000,   10'000,  20'000,
                                                  50'000, 100'000, 200'000, 500'000, 1'000'000};

// The count comes first, so that a scene without one can skip it.
constexpr std::array<KeyHint, 9> common_keys{{{"- +", "count"},
                                              {"I", "isa"},
                                              {"T", "threads"},
                                              {"P", "pause"},
                                              {"N", "step"},
                                              {"Z X", "zoom"},
                                              {"G", "debug"},
                                              {"R", "restart"},
                                              {"H", "hide"}}};

constexpr std::string_view scene_keys = "1234567890";

constexpr auto tabs = [] {
    std::array<KeyHint, scene_keys.size()> hints{};
    for (std::size_t index = 0; index < hints.size(); ++index) {
        hints[index] = {scene_keys.substr(index, 1), all_scenes[index].name};
    }
    return hints;
}();

/// The zoom at which `area` just fits.
float zoom_to_fit(Box screen, Box area) {
    return std::min(screen.size.x / area.size.x, screen.size.y / area.size.y);
}

/// A small level gets an item for each cell, since more would hide it.
std::size_t default_count(std::size_t scene, const std::optional<Site>& level) {
    const SceneEntry& entry = all_scenes[scene];
    if (!level || entry.make != make_mine) {
        return entry.default_count;
    }
    const scree::CellRect bounds = level->tiles.bounds();
    const int cells = bounds.width * bounds.height;
    return std::min(entry.default_count, static_cast<std::size_t>(cells));
}

scree::Isa isa_after(scree::Isa isa) {
    const auto isas = scree::supported_isas();
    const auto next = std::upper_bound(isas.begin(), isas.end(), isa);
    return next == isas.end() ? isas.front() : *next;
}

int threads_after(int threads) {
    const int most = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 2, 256);
    return threads >= most ? 1 : std::min(2 * threads, most);
}

} // namespace

Session::Session(const Options& options, std::optional<Site> level)
    : setup_{.world = options.world, .seed = options.seed, .level = std::move(level)},
      screen_{static_cast<float>(options.size.width), static_cast<float>(options.size.height)},
      debug_(options.debug) {
    open(options.scene, options.items);
    use_plain_loop(options.plain_loop);
    if (options.whole_map) {
        zoom(-scree::forever);
    }
}

void Session::control(const Controls& controls) {
    // A press waits for the next step, which may be some frames away.
    controls_.pressed.add(controls.pressed);
    controls_.held = controls.held;
    controls_.pointer = controls.pointer;
    run_.scripted = run_.scripted && !controls.pressed.any();
    zoom(controls.wheel);
    for (const char key : controls.typed) {
        command(static_cast<char>(std::tolower(static_cast<unsigned char>(key))));
    }
}

void Session::command(char key) {
    switch (key) {
    case '-':
    case '+':
    case '=':
        change_count(key != '-');
        break;
    case 'i':
        setup_.world.isa = isa_after(world().isa());
        move_world();
        break;
    case 't':
        setup_.world.threads = threads_after(setup_.world.threads);
        move_world();
        break;
    case 'l':
        use_plain_loop(!run_.plain_loop);
        break;
    case 'p':
        paused_ = !paused_;
        break;
    case 'n':
        paused_ = true;
        step();
        break;
    case 'z':
    case 'x':
        zoom(key == 'x' ? 2.0F : -2.0F);
        break;
    case 'g':
        debug_ = !debug_;
        break;
    case 'h':
        show_overlay_ = !show_overlay_;
        break;
    case 'r':
        restart();
        break;
    default:
        if (const std::size_t index = scene_keys.find(key); index < scene_keys.size()) {
            zoom_ = 1;
            open(index);
        }
    }
}

void Session::open(std::size_t scene, std::optional<std::size_t> count) {
    scene_index_ = scene;
    setup_.count = count.value_or(default_count(scene, setup_.level));
    scene_ = all_scenes[scene].make(setup_);
    const Vec2 eye = scene_->focus().center();
    run_ = {.eye = eye, .previous_eye = eye};
    frame_physics_ = {};
}

void Session::restart() {
    const bool plain = run_.plain_loop;
    open(scene_index_, setup_.count);
    use_plain_loop(plain);
}

void Session::change_count(bool more) {
    const SceneEntry& entry = all_scenes[scene_index_];
    const auto next = more ? std::ranges::upper_bound(count_steps, setup_.count)
                           : std::ranges::lower_bound(count_steps, setup_.count);
    if (entry.counted.empty() ||
        (more ? next == count_steps.end() || *next > entry.most : next == count_steps.begin())) {
        return;
    }
    setup_.count = more ? *next : *(next - 1);
    if (entry.counted != "items" || !scene_->set_count(setup_.count)) {
        restart();
    }
}

void Session::use_plain_loop(bool plain) {
    if (all_scenes[scene_index_].has_plain_loop && plain != run_.plain_loop) {
        run_.plain_loop = plain;
        run_.physics_before_swap = recent_mean(run_.frames).physics;
        scene_->use_plain_loop(plain);
    }
}

/// Into a World with the chosen instruction set and threads. Every id stays valid.
void Session::move_world() {
    std::vector<std::byte> bytes;
    world().save(bytes);
    scree::World moved(scree::TileMap({{0, 0}, 1, 1}, {1, 1}), setup_.world);
    moved.restore(bytes);
    scene_->replace_world(std::move(moved));
}

/// Out as far as the whole map, and in as far as a few tiles.
void Session::zoom(float notches) {
    const Box screen = area_between_bars(screen_);
    const float usual = zoom_to_fit(screen, scene_->focus());
    const float whole = zoom_to_fit(screen, scenes::map_box(world().tiles()));
    zoom_ = std::clamp(zoom_ * std::exp2(notches / 4), std::min(whole / usual, 1.0F),
                       std::max(8 / usual, 1.0F));
}

Camera Session::camera(float alpha) const {
    const Box screen = show_overlay_ ? area_between_bars(screen_) : Box{{}, screen_};
    const float zoom = zoom_to_fit(screen, scene_->focus()) * zoom_;
    const Vec2 eye = run_.previous_eye + (run_.eye - run_.previous_eye) * alpha;

    // It stays within the map's sides and bottom. Where there is gravity, the sky is open.
    const Box map = scenes::map_box(world().tiles());
    const Vec2 middle = map.center();
    const Vec2 slack = (map.size - screen.size / zoom) / 2;
    Vec2 center = clamped(
        eye, box_around(middle, 2 * Vec2{std::max(slack.x, 0.0F), std::max(slack.y, 0.0F)}));
    if (world().gravity() != Vec2{}) {
        center.y = slack.y < 0 ? middle.y + slack.y : std::min(eye.y, middle.y + slack.y);
    }
    return {screen, center, zoom};
}

void Session::step() {
    const Camera seen = camera(1);
    run_.history.record(world(), seen);
    // A tiny window shows far more than the world reaches.
    const Box reach = box_around(world().extent().center(), world().extent().size * 0.9F);
    Input input{controls_.held, std::exchange(controls_.pressed, {}),
                clamped(seen.to_world(controls_.pointer), reach)};
    input.held.add(input.pressed);
    if (run_.scripted) {
        input = scene_->script().value_or(input);
    }

    const int scrolled = scene_->scrolled();
    const Stopwatch stopwatch;
    scene_->step(input);
    const float time = stopwatch.milliseconds();
    frame_physics_.add(time);
    run_.physics.add(time);
    ++steps_;

    if (!run_.plain_loop) {
        run_.collected += collected_in_last_step(world());
    }
    const Vec2 shift{static_cast<float>(scrolled - scene_->scrolled()) * tile_side, 0};
    run_.history.shift(shift);
    run_.eye += shift;
    run_.previous_eye = run_.eye;
    run_.eye += (scene_->focus().center() - run_.eye) * 0.12F;
}

void Session::draw(Canvas& canvas, float alpha) {
    screen_ = canvas.extent();
    scene_->draw({canvas, world(), run_.history, item_arrays_, body_arrays_, camera(alpha), alpha,
                  debug_, scene_->scrolled()});
    if (show_overlay_) {
        draw_overlay(canvas, overlay(), run_.frames);
    }
}

void Session::end_frame(FrameTime frame) {
    if (paused_ && frame_physics_.count == 0) {
        return;
    }
    // On a fast screen, frames between two steps repeat the cost of the last one.
    const bool repeat = frame_physics_.count == 0 && !run_.frames.empty();
    frame.physics = repeat ? run_.frames.back().physics : std::exchange(frame_physics_, {}).value();
    frame.plain = run_.plain_loop;
    run_.drawn_physics.add(frame.physics);
    run_.drawing.add(frame.drawing);
    run_.showing.add(frame.showing);
    run_.frames.push_back(frame);
    if (run_.frames.size() > graph_frames) {
        run_.frames.pop_front();
    }
}

Overlay Session::overlay() const {
    const bool has_count = !all_scenes[scene_index_].counted.empty();
    Overlay overlay{.tabs = tabs,
                    .current_tab = all_scenes[scene_index_].tab.value_or(scene_index_),
                    .counts = scene_->counts(),
                    .scene_keys = scene_->keys(),
                    .common_keys = std::span(common_keys).subspan(has_count ? 0 : 1),
                    .debug = debug_,
                    .faint = scene_->plays_under_panels()};
    if (!run_.plain_loop) {
        if (all_scenes[scene_index_].counted == "items") {
            overlay.counts.insert(overlay.counts.begin(),
                                  {{"items", with_commas(world().item_count())},
                                   {"awake", with_commas(world().awake_item_count())},
                                   {"collected", with_commas(run_.collected)}});
        }
        overlay.counts.emplace_back("isa", scree::isa_name(world().isa()));
        overlay.counts.emplace_back("threads", std::to_string(setup_.world.threads));
    }
    if (run_.physics_before_swap > 0) {
        overlay.counts.emplace_back(run_.plain_loop ? "scree took" : "plain took",
                                    milliseconds(run_.physics_before_swap));
    }
    if (paused_) {
        overlay.notice = "paused";
    } else if (run_.scripted && scene_->script()) {
        overlay.notice = "autoplay: move to take over";
    }
    return overlay;
}

std::string Session::report() const {
    std::string text;
    const auto line = [&](std::string_view name, std::string_view value) {
        text.append(name).append(": ").append(value).append("\n");
    };
    line("scene", all_scenes[scene_index_].name);
    line("steps", with_commas(run_.physics.count));
    for (const auto& [name, value] : overlay().counts) {
        line(name, value);
    }
    line("physics", milliseconds(run_.physics.value()) + " a step");
    if (run_.drawing.count > 0) {
        line("drawing", milliseconds(run_.drawing.value()) + " a frame, beside " +
                            milliseconds(run_.drawn_physics.value()) + " of physics");
    }
    if (run_.showing.sum > 0) {
        line("opengl", milliseconds(run_.showing.value()) + " a frame");
    }
    line("hash", std::to_string(world().state_hash()));
    return text;
}

} // namespace demo
