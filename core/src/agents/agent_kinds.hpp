#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/snapshot_stream.hpp"
#include "bodies/body.hpp"
#include "collision/collision_world.hpp"
#include "kernels/agent_kernels.hpp"

#include <scree/agents.hpp>

#include <cstddef>
#include <vector>

namespace scree::detail {

struct AgentKind {
    AgentKindDef def;
    Point size;  ///< In subpixels.
    Point cells; ///< The narrowest gap of whole tiles that it fits.
    Body body;   ///< Stands in for any of its agents, but for the id and the place.

    /// Others go straight to their goals.
    [[nodiscard]] bool finds_paths() const { return def.footing == Footing::none && !def.ghost; }
};

/// A world's kinds of agents, which are also the shapes of their grid. The first is the default.
class AgentKinds {
public:
    explicit AgentKinds(CollisionWorld& world);

    [[nodiscard]] std::size_t size() const { return kinds_.size(); }
    [[nodiscard]] const AgentKind& operator[](std::size_t index) const { return kinds_[index]; }
    [[nodiscard]] const AgentTraits* traits() const { return traits_.data(); }

    /// A Body for the agent at that index of the store.
    [[nodiscard]] Body stand_in(std::size_t index) const {
        const BoxGrid& grid = world_->agents().grid();
        Body body = kinds_[grid.shape_index(index)].body;
        body.rect = grid.rect_of(index);
        body.id = grid.id_of(index);
        return body;
    }

    Status check_add(const AgentKindDef& def) const;
    /// Changes nothing if it throws.
    std::size_t add(const AgentKindDef& def);

    void save(ByteWriter& out) const;
    /// Into one that has only the default kind.
    Status load(ByteReader& in);
    void transfer(SnapshotStream& stream) { stream(kinds_, traits_); }

private:
    CollisionWorld* world_;
    std::vector<AgentKind> kinds_;
    std::vector<AgentTraits> traits_;
};

} // namespace scree::detail
