#include "saving/snapshot_data.hpp"

#include <scree/snapshot.hpp>

namespace scree {

Snapshot::Snapshot() noexcept = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

} // namespace scree
