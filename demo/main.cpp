#include "options.hpp"
#include "session.hpp"
#include "window.hpp"

#include <scenes/cave.hpp>

#include <iostream>
#include <thread>

namespace demo {
namespace {

constexpr float step_milliseconds = 1000 * scenes::dt;

/// Returns how many milliseconds it took.
float draw(Session& session, Canvas& canvas, Size size, float alpha) {
    const Stopwatch stopwatch;
    canvas.clear(size);
    session.draw(canvas, alpha);
    return stopwatch.milliseconds();
}

void run_headless(Session& session, const Options& options) {
    const std::size_t steps = options.steps.value_or(default_steps);
    Canvas canvas;
    while (session.steps() < steps) {
        session.step();
        // Only a screenshot's graph needs frames.
        if (!options.screenshot.empty() && steps - session.steps() < graph_frames) {
            // Between two steps, as nearly every frame of a window is.
            session.end_frame({.drawing = draw(session, canvas, options.size, 0.5F)});
        }
    }
    if (!options.screenshot.empty()) {
        draw(session, canvas, options.size, 1);
        save_image(canvas.rasterize(), options.screenshot);
    }
}

void run_in_window(Session& session, const Options& options) {
    const std::size_t steps =
        options.steps.value_or(options.screenshot.empty() ? SIZE_MAX : default_steps);
    // A screenshot keeps the size that was asked for.
    Window window(options.screenshot.empty() ? fitted_to_screen(options.size) : options.size);
    Canvas canvas;

    float owed = 0; // Steps of real time that are not yet played.
    while (session.steps() < steps) {
        const Stopwatch frame;
        const std::optional<Controls> controls = window.poll();
        if (!controls) {
            break;
        }
        session.control(*controls);
        // A world that cannot keep up slows down, rather than falling ever further behind.
        while (owed >= 1) {
            if (session.steps() < steps && !session.paused()) {
                session.step();
            }
            owed = frame.milliseconds() < step_milliseconds ? owed - 1 : 0;
        }
        const float drawing = draw(session, canvas, window.size(), session.paused() ? 1 : owed);
        const Stopwatch opengl;
        window.draw(canvas);
        window.show();
        const float showing = opengl.milliseconds();
        // For drivers that do not wait for the screen.
        std::this_thread::sleep_for(
            std::chrono::duration<float, std::milli>(4 - frame.milliseconds()));
        const float whole = frame.milliseconds();
        session.end_frame({.drawing = drawing, .showing = showing, .whole = whole});
        owed = session.paused() ? 0 : std::min(owed + whole / step_milliseconds, 6.0F);
    }
    if (!options.screenshot.empty()) {
        draw(session, canvas, window.size(), 1);
        window.draw(canvas);
        save_image(window.capture(), options.screenshot);
    }
}

void run(Options options) {
    std::optional<Site> level;
    if (!options.level.file.empty()) {
        level = load_site(options.level);
        for (const std::string& warning : level->warnings) {
            std::cerr << "scree-demo: warning: " << warning << '\n';
        }
    }
    Session session(options, std::move(level));
    if (const auto problem = options.headless ? std::nullopt : display_problem()) {
        std::cerr << "scree-demo: no display (" << *problem << "), so running headless\n";
        options.headless = true;
    }
    (options.headless ? run_headless : run_in_window)(session, options);
    std::cout << session.report();
    if (!options.screenshot.empty()) {
        std::cout << "screenshot: " << options.screenshot << '\n';
    }
}

} // namespace
} // namespace demo

int main(int count, char** arguments) {
    try {
        const demo::Options options = demo::parse_options({arguments + 1, arguments + count});
        if (options.help.empty()) {
            demo::run(options);
        }
        std::cout << options.help;
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "scree-demo: " << error.what() << '\n';
        return 1;
    }
}
