#pragma once

#include <scree/geometry.hpp>

namespace demo {

enum class Button : unsigned { left, right, up, down, dash, dig, build, bomb, rewind };

class Buttons {
public:
    [[nodiscard]] bool has(Button button) const { return (bits_ & bit(button)) != 0; }
    [[nodiscard]] bool any() const { return bits_ != 0; }
    void set(Button button, bool down = true) {
        bits_ = down ? bits_ | bit(button) : bits_ & ~bit(button);
    }
    void add(Buttons other) { bits_ |= other.bits_; }

    /// -1, 0 or 1.
    [[nodiscard]] float axis(Button negative, Button positive) const {
        return (has(positive) ? 1.0F : 0.0F) - (has(negative) ? 1.0F : 0.0F);
    }

private:
    static unsigned bit(Button button) { return 1U << static_cast<unsigned>(button); }

    unsigned bits_ = 0;
};

/// What a person or a script does during one step.
struct Input {
    Buttons held{};
    Buttons pressed{};     ///< Went down since the last step. These count as held too.
    scree::Vec2 pointer{}; ///< In the world.

    void press(Button button) {
        held.set(button);
        pressed.set(button);
    }
};

} // namespace demo
