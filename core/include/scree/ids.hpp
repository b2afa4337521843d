#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace scree {
namespace detail {

/// Names a thing in one World. False when default-made. Never reused within one timeline.
template <class Tag, std::unsigned_integral Bits> class Id {
public:
    constexpr Id() = default;

    /// For a game's own save files: an id stays valid across World::save and World::restore.
    [[nodiscard]] constexpr Bits bits() const { return bits_; }
    [[nodiscard]] static constexpr Id from_bits(Bits bits) {
        Id id;
        id.bits_ = bits;
        return id;
    }

    constexpr explicit operator bool() const { return bits_ != 0; }
    friend constexpr auto operator<=>(const Id&, const Id&) = default;

private:
    Bits bits_ = 0;
};

struct ItemTag;
struct ItemKindTag;
struct MagnetTag;
struct BodyTag;
struct AgentKindTag;
struct GoalTag;

} // namespace detail

using ItemId = detail::Id<detail::ItemTag, std::uint64_t>;
using ItemKindId = detail::Id<detail::ItemKindTag, std::uint32_t>;
using MagnetId = detail::Id<detail::MagnetTag, std::uint64_t>;
using BodyId = detail::Id<detail::BodyTag, std::uint64_t>;
using AgentKindId = detail::Id<detail::AgentKindTag, std::uint32_t>;
using GoalId = detail::Id<detail::GoalTag, std::uint64_t>;

} // namespace scree

template <class Tag, std::unsigned_integral Bits> struct std::hash<scree::detail::Id<Tag, Bits>> {
    std::size_t operator()(scree::detail::Id<Tag, Bits> id) const noexcept {
        return std::hash<Bits>{}(id.bits());
    }
};
