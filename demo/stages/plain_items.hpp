#pragma once

#include "draw/items.hpp"

#include <references/references.hpp>
#include <scenes/scene.hpp>

#include <cstdint>
#include <vector>

namespace demo {

/// A stress scene's items in the hands of the benchmark's plain loop, while the world stands still.
class PlainItems {
public:
    /// Copies the world's items, in the order of their user data.
    explicit PlainItems(const scenes::Scene& scene);

    /// Puts the world's items where the plain loop has taken them.
    void give_back(scree::World& world) const;

    void step(scenes::Scene& scene);
    void set(std::size_t index, const scree::ItemDef& def);
    void blast(Vec2 center, float radius, float speed);

    [[nodiscard]] Vec2 center(std::size_t index) const {
        return {items_[index].x, items_[index].y};
    }
    [[nodiscard]] std::size_t size() const { return items_.size(); }
    void draw(const View& view, const ItemLooks& looks) const;

private:
    void throw_sparks(std::span<const scree::ItemDef> sparks);

    scenes::SceneType type_;
    bench::reference::Grid grid_;

    // One index is one item. Sparks come last, and a new one replaces the oldest.
    bench::reference::Array<bench::reference::Item> items_;
    std::vector<scree::ItemKindId> kinds_;
    std::vector<scree::ItemId> ids_;
    std::vector<std::uint64_t> user_data_;
    std::size_t first_spark_ = 0;
    std::size_t next_spark_ = 0;
};

} // namespace demo
