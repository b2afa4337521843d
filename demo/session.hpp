#pragma once

#include "options.hpp"
#include "stages/scene.hpp"

#include <chrono>
#include <deque>
#include <memory>
#include <string>

namespace demo {

class Stopwatch {
public:
    [[nodiscard]] float milliseconds() const {
        return std::chrono::duration<float, std::milli>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// What the user did since the last frame.
struct Controls {
    Buttons held{};
    Buttons pressed{};
    Vec2 pointer{};      ///< In pixels.
    std::string typed{}; ///< Each character is a command, as the overlay lists them.
    float wheel = 0;
};

/// The running demo without its window: the scene, the live controls, the camera and the timings.
class Session {
public:
    /// `level` replaces the generated hills in `mine`.
    explicit Session(const Options& options, std::optional<Site> level = {});

    void control(const Controls& controls);

    /// Plays one fixed step, even while paused.
    void step();

    /// `alpha` is how far the frame lies between the last two steps, from 0 to 1.
    void draw(Canvas& canvas, float alpha);

    /// Adds a frame to the graph, unless paused. Its physics is the mean of its steps.
    void end_frame(FrameTime frame);

    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] std::size_t steps() const { return steps_; }
    [[nodiscard]] const scree::World& world() const { return scene_->world(); }
    [[nodiscard]] Camera camera(float alpha) const;

    /// Counts and timings since the scene started, a "name: value" line each.
    [[nodiscard]] std::string report() const;

private:
    struct Mean {
        double sum = 0;
        std::size_t count = 0;

        void add(float time) {
            sum += static_cast<double>(time);
            ++count;
        }
        [[nodiscard]] float value() const {
            return count == 0 ? 0 : static_cast<float>(sum / static_cast<double>(count));
        }
    };

    /// What starts afresh with a scene.
    struct Run {
        bool scripted = true;
        bool plain_loop = false;
        float physics_before_swap = 0;
        Vec2 eye{};
        Vec2 previous_eye{};
        BodyHistory history{};
        std::size_t collected = 0;
        Mean physics{};
        Mean drawn_physics{}; ///< Of the frames that were drawn.
        Mean drawing{};
        Mean showing{};
        std::deque<FrameTime> frames{};
    };

    void command(char key);
    void open(std::size_t scene, std::optional<std::size_t> count = {});
    void restart();
    void change_count(bool more);
    void move_world();
    void use_plain_loop(bool plain);
    void zoom(float notches);
    [[nodiscard]] Overlay overlay() const;

    Setup setup_;
    std::size_t scene_index_ = 0;
    std::unique_ptr<Scene> scene_;
    Run run_;
    ItemArrays item_arrays_;
    BodyArrays body_arrays_;
    Controls controls_;
    Mean frame_physics_;
    std::size_t steps_ = 0;
    Vec2 screen_;
    float zoom_ = 1;
    bool paused_ = false;
    bool debug_;
    bool show_overlay_ = true;
};

} // namespace demo
