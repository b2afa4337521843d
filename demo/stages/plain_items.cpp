#include "stages/plain_items.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace demo {
namespace {

/// No faster than the plain loop of `loot` can keep inside the map.
bench::reference::Item plain_item(Vec2 center, Vec2 velocity) {
    constexpr float limit = bench::reference::fastest_loot;
    return {center.x, center.y, std::clamp(velocity.x, -limit, limit),
            std::max(velocity.y, -limit)};
}

} // namespace

PlainItems::PlainItems(const scenes::Scene& scene)
    : type_(scene.def().type), grid_(scene.world().tiles()) {
    const std::size_t count = scene.world().item_count();
    ItemArrays read{std::vector<Vec2>(count), std::vector<Vec2>(count),
                    std::vector<scree::ItemKindId>(count), std::vector<scree::ItemId>(count)};
    std::vector<std::uint64_t> user_data(count);
    scene.world().read_items(scene.world().extent(),
                             {read.centers, read.velocities, read.kinds, read.ids, user_data});
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [&](std::size_t index) { return user_data[index]; });

    items_.resize(count);
    kinds_.resize(count);
    for (const std::size_t from : order) {
        set(ids_.size(), {read.centers[from], read.velocities[from], read.kinds[from]});
        ids_.push_back(read.ids[from]);
        user_data_.push_back(user_data[from]);
        first_spark_ += user_data[from] < scene.def().count ? 1U : 0U;
    }
    next_spark_ = count;
}

void PlainItems::give_back(scree::World& world) const {
    const Box map = scenes::map_box(world.tiles());
    for (std::size_t index = 0; index < items_.size(); ++index) {
        const bench::reference::Item& item = items_[index];
        const scree::ItemDef def{
            center(index), {item.vx, item.vy}, kinds_[index], user_data_[index]};
        if (!scree::overlaps(box_around(def.center, {1, 1}), map)) {
            world.remove(ids_[index]); // The plain loops let items through walls.
        } else if (!world.set_item(ids_[index], def)) {
            world.add_item(def);
        }
    }
}

void PlainItems::step(scenes::Scene& scene) {
    throw_sparks(scene.next_sparks());
    if (type_ == scenes::SceneType::loot) {
        bench::reference::step_loot(items_, grid_);
    } else {
        bench::reference::step_items(items_, grid_, scene.player());
    }
}

void PlainItems::throw_sparks(std::span<const scree::ItemDef> sparks) {
    constexpr std::size_t lifetime_in_steps = 60;
    for (const scree::ItemDef& spark : sparks) {
        if (next_spark_ >= first_spark_ + lifetime_in_steps * sparks.size()) {
            next_spark_ = first_spark_;
        } else if (next_spark_ == items_.size()) {
            items_.emplace_back();
            kinds_.emplace_back();
            ids_.emplace_back();
            user_data_.push_back(spark.user_data);
        }
        set(next_spark_++, spark);
    }
}

void PlainItems::set(std::size_t index, const scree::ItemDef& def) {
    items_[index] = plain_item(def.center, def.velocity);
    kinds_[index] = def.kind;
}

void PlainItems::blast(Vec2 center, float radius, float speed) {
    for (bench::reference::Item& item : items_) {
        const Vec2 way = Vec2{item.x, item.y} - center;
        if (const float distance = std::hypot(way.x, way.y); distance > 0 && distance <= radius) {
            item = plain_item({item.x, item.y}, Vec2{item.vx, item.vy} + way * (speed / distance));
        }
    }
}

void PlainItems::draw(const View& view, const ItemLooks& looks) const {
    draw_points(
        view, looks, items_.size(), [this](std::size_t index) { return center(index); },
        [kinds = kinds_.data()](std::size_t index) { return ItemLooks::slot(kinds[index]); });
}

} // namespace demo
