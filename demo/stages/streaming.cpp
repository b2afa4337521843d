#include "stages/streaming.hpp"

#include <scenes/cave.hpp>

#include <cmath>

namespace demo {
namespace {

scree::CellRect cells_of_slot(int slot) {
    return {{slot * Chunk::columns, 0}, Chunk::columns, Chunk::rows};
}

Vec2 corner_of_slot(int slot) {
    return {static_cast<float>(slot) * Streaming::chunk_width, 0};
}

int slot_of(Vec2 point) {
    return static_cast<int>(std::floor(point.x / Streaming::chunk_width));
}

std::vector<scree::Tile> read_tiles(const scree::TileMap& map, scree::CellRect cells) {
    std::vector<scree::Tile> tiles;
    for (int row = 0; row < cells.height; ++row) {
        for (int column = 0; column < cells.width; ++column) {
            tiles.push_back(map.get(cells.first + scree::Cell{column, row}));
        }
    }
    return tiles;
}

} // namespace

scree::TileMap Streaming::empty_map() {
    return {{{0, 0}, chunks_in_map * Chunk::columns, Chunk::rows}, {tile_side, tile_side}};
}

Streaming::Streaming(scree::World& world, Crates& crates, std::uint64_t seed) : seed_(seed) {
    set_materials(world);
    for (int slot = 0; slot < chunks_in_map; ++slot) {
        load(world, crates, slot);
    }
}

Vec2 Streaming::follow(scree::World& world, Crates& crates, float x) {
    // The margin keeps a player who paces over a border from scrolling at each turn.
    const float off_middle = x - chunks_in_map * chunk_width / 2;
    if (std::abs(off_middle) < chunk_width / 2 + 4 * tile_side) {
        return {};
    }
    const int way = off_middle < 0 ? -1 : 1;
    const int last_slot = chunks_in_map - 1;
    const int old_slot = way > 0 ? 0 : last_slot;
    Chunk chunk{.tiles = read_tiles(world.tiles(), cells_of_slot(old_slot))};

    world.scroll({-way * Chunk::columns, 0});
    first_chunk_ += way;
    leaving_slot_ = old_slot - way;
    const Vec2 moved = corner_of_slot(-way);
    const Vec2 corner = corner_of_slot(leaving_slot_);
    for (const Vec2 crate : crates.remove_beside(world, scenes::map_box(world.tiles()))) {
        chunk.crates.push_back(crate - corner);
    }
    for (const Vec2 spout : std::exchange(spouts_, {})) {
        if (slot_of(spout) == old_slot) {
            chunk.spouts.push_back(spout + moved - corner);
        } else {
            spouts_.push_back(spout + moved);
        }
    }
    leaving_ = std::move(chunk);
    load(world, crates, last_slot - old_slot);
    return moved;
}

void Streaming::store_leavers(const scree::World& world) {
    if (!leaving_) {
        return;
    }
    for (const scree::ItemEvent& event : world.item_events()) {
        if (event.type == scree::ItemEvent::Type::left_map &&
            slot_of(event.center) == leaving_slot_) {
            leaving_->items.push_back(
                {event.center - corner_of_slot(leaving_slot_), {}, event.kind});
        }
    }
    // Earlier moments keep the store as it was.
    auto store = std::make_shared<Store>(*store_);
    (*store)[first_chunk_ + leaving_slot_] = std::make_shared<Chunk>(std::move(*leaving_));
    store_ = std::move(store);
    leaving_.reset();
}

void Streaming::load(scree::World& world, Crates& crates, int slot) {
    const int number = first_chunk_ + slot;
    const auto stored = store_->find(number);
    Chunk chunk = stored != store_->end() ? *stored->second : generate_chunk(seed_, number);
    const Vec2 corner = corner_of_slot(slot);
    world.set_tiles(cells_of_slot(slot), chunk.tiles);
    for (scree::ItemDef& item : chunk.items) {
        item.center += corner;
    }
    world.add_items(chunk.items);
    for (const Vec2 crate : chunk.crates) {
        crates.add(world, corner + crate);
    }
    for (const Vec2 spout : chunk.spouts) {
        spouts_.push_back(corner + spout);
    }
}

} // namespace demo
