#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/snapshot_stream.hpp"
#include "bodies/body.hpp"
#include "bodies/sensed_pair.hpp"
#include "bodies/stabs.hpp"
#include "collision/collision_world.hpp"
#include "collision/starts.hpp"
#include "space/box_index.hpp"

#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// The swept sensors, and the actors that moves have brought into them since the last step.
///
/// Each piece of a move is tested against where the other body then is. Of two that travel
/// together, the first to move may so sweep the other's old place. The step drops such pairs.
class Crossings {
public:
    /// Each is on the layers that it sees.
    [[nodiscard]] BoxIndex& sensors() { return sensors_; }
    [[nodiscard]] const BoxIndex& sensors() const { return sensors_; }

    /// Itself, or null if no swept sensor sees that actor.
    [[nodiscard]] Crossings* listener_for(const Body& actor) {
        return (sensors_.layers() & actor.layers) != 0 ? this : nullptr;
    }

    /// Makes room for a move in which so many actors may each cross a few sensors, and one of them
    /// all. Only past that does a note allocate.
    void reserve(std::size_t actors);

    /// Both are for one straight piece of a move. An actor that stays wholly inside crosses
    /// nothing.
    void note_actor(const Body& actor, const Rect& from, Offset motion);
    void note_sensor(const Body& sensor, Offset motion, const CollisionWorld& world);
    /// A teleport meets nothing, but it can draw a sensor back from what its moves have met.
    void note_teleport(const Body& sensor, const Rect& to, const CollisionWorld& world);
    /// For a substep that has taken the agents at most so far, from the corners in that column. It
    /// counts as straight. The step itself finds those that end its last one inside.
    void note_agents(const AgentStore& agents, AgentStore::Column from, std::int32_t furthest,
                     bool is_last);

    /// To take back the notes of a move that is undone.
    [[nodiscard]] std::size_t size() const { return pairs_.size(); }
    void rewind(std::size_t size) { pairs_.resize(size); }

    /// Where the frame began for each swept sensor that has moved, and for each actor that has
    /// moved and then been resized, which cuts off its path.
    [[nodiscard]] Starts& starts() { return starts_; }

    /// All that have crossed in this frame, sorted. `bodies` are by slot.
    void list(std::span<const Body> bodies, const CollisionWorld& world,
              std::vector<SensedPair>& crossed);
    void clear() {
        pairs_.clear();
        stabs_.rewind(0);
        starts_.clear();
    }

    void scroll(Offset by);
    void save(ByteWriter& out, const std::vector<std::uint64_t>& live_ids) const;
    Status load(ByteReader& in, std::span<const Body> bodies);
    void transfer(SnapshotStream& stream);

private:
    template <std::invocable<std::uint64_t, const Rect&> Note>
    void note_each(const Body& sensor, const Rect& area, const CollisionWorld& world, Note note);
    [[nodiscard]] bool travel_together(SensedPair pair, std::span<const Body> bodies,
                                       const CollisionWorld& world) const;

    BoxIndex sensors_;
    std::vector<SensedPair> pairs_;
    Stabs stabs_;
    Starts starts_;
};

} // namespace scree::detail
