#pragma once

#include "bodies/body_store.hpp"

#include <scree/bodies.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

struct SensedPair {
    std::uint64_t actor;
    std::uint64_t sensor;

    friend constexpr bool operator<(const SensedPair& a, const SensedPair& b) {
        return a.actor != b.actor ? a.actor < b.actor : a.sensor < b.sensor;
    }
};

/// Turns a frame's crushes and sensor overlaps into events.
class BodyEvents {
public:
    [[nodiscard]] std::span<const BodyEvent> events() const { return events_; }

    /// Clears the events and does all that allocates, so that `publish` cannot fail.
    void sample(const BodyStore& store);
    void publish(BodyStore& store);

    void save(ByteWriter& out) const;
    Status load(ByteReader& in);

private:
    std::vector<SensedPair> sensed_; ///< As of the last step, sorted.
    std::vector<SensedPair> sampled_;
    std::vector<BodyEvent> events_;
};

} // namespace scree::detail
