#pragma once

#include "base/snapshot_stream.hpp"
#include "bodies/body_store.hpp"

#include <scree/bodies.hpp>

#include <span>
#include <vector>

namespace scree::detail {

/// Turns a frame's crushes and sensor overlaps into events.
class BodyEvents {
public:
    [[nodiscard]] std::span<const BodyEvent> events() const { return events_; }

    void clear() { events_.clear(); }
    /// Does all that allocates, so that `publish` cannot fail.
    void sample(BodyStore& store, std::size_t agent_events);
    void publish(BodyStore& store, std::span<const BodyEvent> of_agents);

    void save(ByteWriter& out) const { save_pairs(out, sensed_); }
    Status load(ByteReader& in) { return load_pairs(in, sensed_); }

    void transfer(SnapshotStream& stream) {
        stream(sensed_);
        if (stream.is_reading()) {
            events_.clear();
        }
    }

private:
    std::vector<SensedPair> sensed_; ///< As of the last step, sorted.
    std::vector<SensedPair> sampled_;
    std::vector<SensedPair> crossed_;
    std::vector<BodyEvent> events_;
};

} // namespace scree::detail
