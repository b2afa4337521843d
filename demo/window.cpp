#include "window.hpp"

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/System/Err.hpp>
#include <SFML/Window/Event.hpp>
#include <scree/error.hpp>

#include <cstdlib>
#include <ostream>

#if defined(__unix__) && !defined(__APPLE__)
#define SCREE_DEMO_X11
#include <dlfcn.h>
#endif

namespace demo {
namespace {

using Key = sf::Keyboard::Key;
using Mouse = sf::Mouse::Button;

constexpr std::array<std::pair<Key, Button>, 13> key_bindings{{
    {Key::A, Button::left},
    {Key::Left, Button::left},
    {Key::D, Button::right},
    {Key::Right, Button::right},
    {Key::W, Button::up},
    {Key::Up, Button::up},
    {Key::Space, Button::up},
    {Key::S, Button::down},
    {Key::Down, Button::down},
    {Key::LShift, Button::dash},
    {Key::C, Button::dash},
    {Key::B, Button::bomb},
    {Key::Q, Button::rewind},
}};

constexpr std::array<std::pair<Mouse, Button>, 3> mouse_bindings{
    {{Mouse::Left, Button::dig}, {Mouse::Right, Button::build}, {Mouse::Middle, Button::bomb}}};

/// Gathers events, whichever version of SFML they come from.
struct Listener {
    Controls controls;
    bool closed = false;

    void set(Button button, bool down) {
        // A held key repeats, which is no new press.
        if (down && !controls.held.has(button)) {
            controls.pressed.set(button);
        }
        controls.held.set(button, down);
    }

    void key(Key code, bool down) {
        closed = closed || code == Key::Escape;
        for (const auto& [bound, button] : key_bindings) {
            if (bound == code) {
                set(button, down);
            }
        }
    }

    void mouse(Mouse code, bool down) {
        for (const auto& [bound, button] : mouse_bindings) {
            if (bound == code) {
                set(button, down);
            }
        }
    }

    void text(char32_t character) {
        if (character < 128) {
            controls.typed += static_cast<char>(character);
        }
    }
};

sf::Vector2u to_sfml(Size size) {
    return {static_cast<unsigned>(size.width), static_cast<unsigned>(size.height)};
}

const std::uint8_t* bytes_of(const Image& image) {
    return reinterpret_cast<const std::uint8_t*>(image.pixels.data());
}

// All that differs between the versions of SFML.
#if SFML_VERSION_MAJOR >= 3

sf::VideoMode video_mode(sf::Vector2u size) {
    return sf::VideoMode(size);
}

sf::Vector2u size_of(sf::VideoMode mode) {
    return mode.size;
}

bool resize(sf::Texture& texture, sf::Vector2u size) {
    return texture.resize(size);
}

void assign(sf::Image& to, const Image& image) {
    to.resize(to_sfml(image.size), bytes_of(image));
}

void read_events(sf::Window& window, Listener& listener) {
    using Event = sf::Event;
    while (const std::optional<Event> event = window.pollEvent()) {
        if (const auto* press = event->getIf<Event::KeyPressed>()) {
            listener.key(press->code, true);
        } else if (const auto* release = event->getIf<Event::KeyReleased>()) {
            listener.key(release->code, false);
        } else if (const auto* click = event->getIf<Event::MouseButtonPressed>()) {
            listener.mouse(click->button, true);
        } else if (const auto* lift = event->getIf<Event::MouseButtonReleased>()) {
            listener.mouse(lift->button, false);
        } else if (const auto* wheel = event->getIf<Event::MouseWheelScrolled>()) {
            listener.controls.wheel += wheel->delta;
        } else if (const auto* text = event->getIf<Event::TextEntered>()) {
            listener.text(text->unicode);
        } else if (event->is<Event::FocusLost>()) {
            listener.controls.held = {};
        } else if (event->is<Event::Closed>()) {
            listener.closed = true;
        }
    }
}

#else

sf::VideoMode video_mode(sf::Vector2u size) {
    return {size.x, size.y};
}

sf::Vector2u size_of(sf::VideoMode mode) {
    return {mode.width, mode.height};
}

bool resize(sf::Texture& texture, sf::Vector2u size) {
    return texture.create(size.x, size.y);
}

void assign(sf::Image& to, const Image& image) {
    to.create(to_sfml(image.size).x, to_sfml(image.size).y, bytes_of(image));
}

void read_events(sf::Window& window, Listener& listener) {
    using Event = sf::Event;
    for (Event event{}; window.pollEvent(event);) {
        if (event.type == Event::KeyPressed || event.type == Event::KeyReleased) {
            listener.key(event.key.code, event.type == Event::KeyPressed);
        } else if (event.type == Event::MouseButtonPressed ||
                   event.type == Event::MouseButtonReleased) {
            listener.mouse(event.mouseButton.button, event.type == Event::MouseButtonPressed);
        } else if (event.type == Event::MouseWheelScrolled) {
            listener.controls.wheel += event.mouseWheelScroll.delta;
        } else if (event.type == Event::TextEntered) {
            listener.text(event.text.unicode);
        } else if (event.type == Event::LostFocus) {
            listener.controls.held = {};
        } else if (event.type == Event::Closed) {
            listener.closed = true;
        }
    }
}

#endif

/// SFML prints its own remarks, and the demo reports a failure in one line.
void silence_sfml() {
    sf::err().rdbuf(nullptr);
}

} // namespace

std::optional<std::string> display_problem() {
#ifdef SCREE_DEMO_X11
    const char* const name = std::getenv("DISPLAY");
    if (name == nullptr || *name == '\0') {
        return "DISPLAY is not set";
    }
    // SFML has loaded Xlib already, so the build needs no header or library of X.
    using Open = void* (*)(const char*);
    using HasExtension = int (*)(void*, const char*, int*, int*, int*);
    const auto open = reinterpret_cast<Open>(dlsym(RTLD_DEFAULT, "XOpenDisplay"));
    const auto has_extension =
        reinterpret_cast<HasExtension>(dlsym(RTLD_DEFAULT, "XQueryExtension"));
    if (open != nullptr && has_extension != nullptr) {
        // It stays open: a server that loses its last client resets, and refuses the next.
        static void* const display = open(name);
        int unused = 0;
        if (display == nullptr) {
            return "cannot open '" + std::string(name) + "'";
        }
        if (has_extension(display, "GLX", &unused, &unused, &unused) == 0) {
            return "'" + std::string(name) + "' has no OpenGL";
        }
    }
#endif
    return std::nullopt;
}

Size fitted_to_screen(Size size) {
    const sf::Vector2u screen = size_of(sf::VideoMode::getDesktopMode());
    // SFML gives no size where X lacks the RandR extension.
    return screen.x == 0 ? size
                         : Size{std::min<std::size_t>(size.width, screen.x),
                                std::min<std::size_t>(size.height, screen.y)};
}

void save_image(const Image& image, const std::string& file) {
    silence_sfml();
    sf::Image copy;
    assign(copy, image);
    if (!copy.saveToFile(file)) {
        throw scree::Error("cannot write " + file);
    }
}

struct Window::State {
    sf::RenderWindow window;
    sf::Texture texture; ///< As large as the window.
    std::vector<sf::Vertex> vertices;
    Listener listener;

    void fit_texture(sf::Vector2u size) {
        if (texture.getSize() != size && !resize(texture, size)) {
            throw scree::Error("the graphics driver has no texture as large as the window");
        }
    }

    void draw(std::span<const Quad> quads) {
        constexpr std::array<std::size_t, 6> two_triangles{0, 1, 2, 0, 2, 3};
        vertices.resize(std::max(vertices.size(), quads.size() * two_triangles.size()));
        std::size_t count = 0;
        for (const Quad& quad : quads) {
            const sf::Color color(quad.color.red, quad.color.green, quad.color.blue,
                                  quad.color.alpha);
            for (const std::size_t corner : two_triangles) {
                vertices[count].position = {quad.corners[corner].x, quad.corners[corner].y};
                vertices[count++].color = color;
            }
        }
        window.draw(vertices.data(), count, sf::PrimitiveType::Triangles);
    }
};

Window::Window(Size size) {
    silence_sfml();
    state_ = std::make_unique<State>();
    state_->window.create(video_mode(to_sfml(size)), "scree");
    // SFML 2.5 centers a window by the screen's width on both axes.
    const sf::Vector2i spare =
        sf::Vector2i(size_of(sf::VideoMode::getDesktopMode())) - sf::Vector2i(to_sfml(size));
    state_->window.setPosition({std::max(spare.x / 2, 0), std::max(spare.y / 2, 0)});
    state_->window.setVerticalSyncEnabled(true);
}

Window::~Window() = default;

std::optional<Controls> Window::poll() {
    Listener& listener = state_->listener;
    listener.controls = {.held = listener.controls.held};
    read_events(state_->window, listener);
    const sf::Vector2f pointer(sf::Mouse::getPosition(state_->window));
    listener.controls.pointer = {pointer.x, pointer.y};
    return listener.closed ? std::nullopt : std::optional(listener.controls);
}

Size Window::size() const {
    // A minimised window can report no size at all.
    const sf::Vector2u size = state_->window.getSize();
    return {std::max(size.x, 1U), std::max(size.y, 1U)};
}

void Window::draw(const Canvas& canvas) {
    sf::RenderWindow& window = state_->window;
    const sf::Vector2f extent(to_sfml(canvas.size()));
    window.setView(sf::View(extent / 2.0F, extent));
    window.clear();
    state_->draw(canvas.quads_under_points());
    if (!canvas.points().pixels.empty()) {
        state_->fit_texture(to_sfml(canvas.size()));
        state_->texture.update(bytes_of(canvas.points()));
        window.draw(sf::Sprite(state_->texture));
    }
    state_->draw(canvas.quads_over_points());
}

Image Window::capture() {
    state_->fit_texture(to_sfml(size()));
    state_->texture.update(state_->window);
    const sf::Image copy = state_->texture.copyToImage();
    Image image{size(), std::vector<Color>(size().width * size().height)};
    const std::uint8_t* bytes = copy.getPixelsPtr();
    for (Color& pixel : image.pixels) {
        pixel = {bytes[0], bytes[1], bytes[2], 255};
        bytes += sizeof(Color);
    }
    return image;
}

void Window::show() {
    state_->window.display();
}

} // namespace demo
