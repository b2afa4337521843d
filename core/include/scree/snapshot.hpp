#pragma once

#include <scree/export.hpp>

#include <memory>

namespace scree {
namespace detail {
struct SnapshotData;
} // namespace detail

SCREE_BEGIN_EXPORTED_CLASS
/// A moment of one World, kept in memory for World::rewind. It is empty when default-made or moved
/// from, and may outlive its world.
class SCREE_API Snapshot {
public:
    Snapshot() noexcept;
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;
    ~Snapshot();

private:
    friend class World;

    std::unique_ptr<detail::SnapshotData> data_;
};
SCREE_END_EXPORTED_CLASS

} // namespace scree
