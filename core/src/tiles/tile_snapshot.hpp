#pragma once

#include "tiles/materials.hpp"
#include "tiles/tile_history.hpp"

#include <memory>
#include <vector>

namespace scree::detail {

/// A TileLayer's part of a snapshot.
class TileSnapshot {
public:
    TileSnapshot() = default;
    TileSnapshot(const TileSnapshot&) = delete;
    TileSnapshot& operator=(const TileSnapshot&) = delete;
    ~TileSnapshot() { release(); }

private:
    friend class TileLayer;

    void release() {
        if (history_) {
            history_->release(version_);
        }
    }

    std::shared_ptr<TileHistory> history_;
    TileHistory::Version version_ = 0;
    std::vector<Tile> palette_;
    Materials materials_;
};

} // namespace scree::detail
