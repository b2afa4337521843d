#pragma once

#include "base/snapshot_stream.hpp"
#include "bodies/sensed_pair.hpp"
#include "space/rect.hpp"

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// What a sensor's own motion has done at one side of an actor, since the last step.
struct Stab {
    static constexpr std::uint16_t went_in = 1;
    static constexpr std::uint16_t came_out = 2;
    static constexpr std::uint16_t in_and_out = went_in | came_out;

    SensedPair pair{};
    std::uint16_t side = 0;
    std::uint16_t flags = 0;
    /// The furthest that it has been from its start, towards that side, in moves that met the
    /// actor.
    std::int32_t reach = 0;

    friend constexpr auto operator<=>(const Stab&, const Stab&) = default;
};

/// These tell a sensor that stabs an actor from one that only travels with it.
class Stabs {
public:
    /// For a sensor that began the frame at `start`, and goes from one box to the other.
    void note(SensedPair pair, const Rect& actor, Point start, const Rect& from, const Rect& to);

    /// Merges when the list is half full, so that it stays short with no step.
    void make_room();
    /// Leaves one for each pair and side, which `find` needs.
    void merge();
    /// One with no flags and no reach if there is none.
    [[nodiscard]] Stab find(SensedPair pair, Direction side) const;

    [[nodiscard]] std::size_t size() const { return stabs_.size(); }
    void rewind(std::size_t size) { stabs_.resize(size); }

    void save(ByteWriter& out) const;
    Status load(ByteReader& in);
    void transfer(SnapshotStream& stream) { stream(stabs_); }

private:
    std::vector<Stab> stabs_;
};

} // namespace scree::detail
