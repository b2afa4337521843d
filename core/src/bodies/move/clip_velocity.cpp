#include "base/checks.hpp"
#include "bodies/move/contact_log.hpp"

#include <scree/bodies.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace scree {
namespace {

using detail::ContactLog;
using detail::Direction;

Vec2 clip_on_foot(Vec2 velocity, const MoveResult& result, Footing footing) {
    const bool falls = (velocity.y < 0) == (footing == Footing::up);
    bool stopped_x =
        (velocity.x < 0 ? result.on_left_wall : result.on_right_wall) &&
        ContactLog::is_firm(result, velocity.x < 0 ? Direction::left : Direction::right);
    bool stopped_y = (falls ? result.on_floor : result.on_ceiling) &&
                     ContactLog::is_firm(result, velocity.y < 0 ? Direction::up : Direction::down);
    const Vec2 steep = ContactLog::diagonal_of(result);
    for (const Contact& contact : result.contacts) {
        const bool is_steep =
            contact.normal.y * steep.y > 0 && std::abs(contact.normal.x) >= std::abs(steep.x);
        if (contact.normal.y != 0 && !is_steep) {
            stopped_y = stopped_y || (contact.normal.y < 0) == (velocity.y > 0);
        } else {
            stopped_x = stopped_x || (contact.normal.x < 0) == (velocity.x > 0);
        }
    }
    return {stopped_x ? 0 : velocity.x, stopped_y ? 0 : velocity.y};
}

/// Projects it onto the one wall along which it points into no other. In a corner there is none.
Vec2 clip_to_walls(Vec2 velocity, std::span<const Vec2> normals) {
    const auto dot = [](Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; };
    const float rounding = std::max(std::abs(velocity.x), std::abs(velocity.y)) * 1e-5F;
    bool is_free = true;
    for (const Vec2 normal : normals) {
        if (dot(velocity, normal) < 0) {
            const Vec2 projected = velocity - normal * dot(velocity, normal);
            if (std::ranges::all_of(
                    normals, [&](Vec2 other) { return dot(projected, other) >= -rounding; })) {
                return projected;
            }
            is_free = false;
        }
    }
    return is_free ? velocity : Vec2{};
}

Vec2 clip_top_down(Vec2 velocity, const MoveResult& result) {
    const auto flat = [&](bool touches, Direction side) {
        return touches && ContactLog::is_firm(result, side)
                   ? detail::flat_normal(detail::face_met_going(side)).to_vec2()
                   : Vec2{};
    };
    constexpr std::size_t touched = 5;
    constexpr std::size_t most_contacts = 8; // As Contacts holds.
    std::array<Vec2, touched + most_contacts> normals{
        ContactLog::diagonal_of(result), flat(result.on_floor, Direction::down),
        flat(result.on_ceiling, Direction::up), flat(result.on_left_wall, Direction::left),
        flat(result.on_right_wall, Direction::right)};
    std::ranges::transform(result.contacts, normals.begin() + touched, &Contact::normal);
    return clip_to_walls(velocity, normals);
}

} // namespace

Vec2 clip_velocity(Vec2 velocity, const MoveResult& result) {
    detail::require(detail::check_finite("the velocity", velocity));
    const Footing footing = ContactLog::footing_of(result);
    return footing == Footing::none ? clip_top_down(velocity, result)
                                    : clip_on_foot(velocity, result, footing);
}

} // namespace scree
