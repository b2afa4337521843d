// How a Simulation goes back to a save or a snapshot.

#include "saving/save_file.hpp"
#include "simulation.hpp"

#include <utility>

namespace scree::detail {

void Simulation::replace(TileLayer&& tiles, std::unique_ptr<Contents> contents) {
    tiles_ = std::move(tiles);
    contents->collision.follow_moved_tiles(tiles_);
    contents_ = std::move(contents);
}

Status Simulation::restore(std::span<const std::byte> bytes) {
    SaveReader save;
    SCREE_TRY(save.open(bytes));
    // A map of the same layout is patched, which is far cheaper than building it anew. Loading
    // bodies and items needs only the layout, so the tiles are left alone until all else has
    // succeeded.
    std::optional<TileLayer> rebuilt;
    TileLayer& tiles = tiles_.can_revert_to(save.tiles()) ? tiles_ : rebuilt.emplace(save.tiles());
    auto contents = std::make_unique<Contents>(tiles, collision().kernels(), save.gravity());
    SCREE_TRY(save.load(contents->bodies, contents->items, contents->agents));
    tiles.reserve_materials(save.materials());
    if (rebuilt) {
        tiles_.end_history();
        replace(std::move(*rebuilt), std::move(contents));
    } else {
        tiles_.revert_to(save.tiles());
        contents_ = std::move(contents);
    }
    tiles_.set_materials(save.materials());
    return {};
}

std::size_t Simulation::Contents::transfer(SnapshotStream::Pass pass, std::span<std::byte> bytes) {
    SnapshotStream stream(pass, bytes);
    collision.transfer(stream);
    bodies.transfer(stream);
    agents.transfer(stream);
    items.transfer(stream);
    return stream.size();
}

void Simulation::take_snapshot(SnapshotData& snapshot) {
    grow_to_hold(snapshot.stream, contents_->transfer(SnapshotStream::Pass::measure, {}));
    tiles_.capture(snapshot.tiles);
    contents_->transfer(SnapshotStream::Pass::write, snapshot.stream);
    snapshot.world = identity_;
}

Status Simulation::check_rewind(const SnapshotData* snapshot) const {
    if (snapshot == nullptr || !snapshot->world) {
        return Status::failure(
            "the snapshot is empty: nothing has been taken into it, or it has been moved from");
    }
    return snapshot->world == identity_ ? Status{}
                                        : Status::failure("the snapshot is of another world");
}

void Simulation::rewind(const SnapshotData& snapshot) {
    // These two passes only read them.
    const std::span bytes(const_cast<std::byte*>(snapshot.stream.data()), snapshot.stream.size());
    if (tiles_.can_rewind_to(snapshot.tiles)) {
        tiles_.reserve_rewind(snapshot.tiles);
        contents_->transfer(SnapshotStream::Pass::reserve, bytes);
        tiles_.rewind(snapshot.tiles);
        contents_->transfer(SnapshotStream::Pass::read, bytes);
        return;
    }
    // A `restore` has brought another map since.
    TileLayer tiles(snapshot.tiles);
    auto contents = std::make_unique<Contents>(tiles, collision().kernels(), Vec2{});
    contents->transfer(SnapshotStream::Pass::reserve, bytes);
    contents->transfer(SnapshotStream::Pass::read, bytes);
    tiles_.end_history();
    replace(std::move(tiles), std::move(contents));
    tiles_.resume_history(snapshot.tiles);
}

} // namespace scree::detail
