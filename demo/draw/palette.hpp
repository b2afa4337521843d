#pragma once

#include <cstdint>

namespace demo {

/// In the byte order of an RGBA image.
struct alignas(4) Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;

    friend constexpr bool operator==(Color, Color) = default;
};

constexpr Color rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
            static_cast<std::uint8_t>(hex), 255};
}

/// `share` of the way to `to`, with the opacity of `from`.
constexpr Color mix(Color from, Color to, float share) {
    const auto channel = [share](float a, float b) {
        return static_cast<std::uint8_t>(a + (b - a) * share);
    };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
            from.alpha};
}

constexpr Color fade(Color color, float opacity) {
    color.alpha = static_cast<std::uint8_t>(255 * opacity);
    return color;
}

namespace palette {

inline constexpr Color ink = rgb(0x0D0E1A);
inline constexpr Color night = rgb(0x161830);
inline constexpr Color dusk = rgb(0x6B4470);
inline constexpr Color paper = rgb(0xF4F0E6);
inline constexpr Color mist = rgb(0x9099BD);
inline constexpr Color slate = rgb(0x4A5274);
inline constexpr Color soil = rgb(0x7D5443);
inline constexpr Color wood = rgb(0xC08B57);
inline constexpr Color moss = rgb(0x69B85C);
inline constexpr Color gold = rgb(0xFFC845);
inline constexpr Color ember = rgb(0xFF8A3D);
inline constexpr Color ruby = rgb(0xFF5679);
inline constexpr Color aqua = rgb(0x4CD7EA);
inline constexpr Color jade = rgb(0x74F0A0);
inline constexpr Color violet = rgb(0xB070E0);
inline constexpr Color cobalt = rgb(0x5272F2);

} // namespace palette
} // namespace demo
