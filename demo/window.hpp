#pragma once

#include "draw/canvas.hpp"
#include "session.hpp"

#include <memory>
#include <optional>
#include <string>

namespace demo {

/// Why no window can be opened, or nothing if one can. SFML itself would abort.
[[nodiscard]] std::optional<std::string> display_problem();

/// Cut to the screen's width and height. Needs a display.
[[nodiscard]] Size fitted_to_screen(Size size);

/// Needs no display. Throws scree::Error if the file cannot be written.
void save_image(const Image& image, const std::string& file);

/// All of the demo's use of SFML is behind this header.
class Window {
public:
    explicit Window(Size size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Nothing once the user has asked to quit.
    [[nodiscard]] std::optional<Controls> poll();
    [[nodiscard]] Size size() const;

    void draw(const Canvas& canvas);

    /// What was drawn since the last `show`.
    [[nodiscard]] Image capture();

    /// Waits for the screen.
    void show();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace demo
