#pragma once

#include "stage.hpp"

#include <array>
#include <vector>

namespace scripted {

/// The items and magnets of one level.
class Loot {
public:
    Loot(scree::World& world, Stage& stage, Record& record)
        : world_(world), stage_(stage), record_(record) {
        add_kinds();
        std::vector<scree::ItemDef> defs(static_cast<std::size_t>(stage.def().items));
        for (scree::ItemDef& def : defs) {
            def = any_item();
        }
        items_.resize(defs.size());
        world.add_items(defs, items_);
        add_magnets(3);
    }

    void before_step(int frame) {
        for (int count = 0; count < 9; ++count) {
            items_.push_back(world_.add_item(any_item()));
        }
        meddle_with_items();
        for (Magnet& magnet : magnets_) {
            magnet.center += magnet.motion;
            record_.digest.add(world_.set_magnet_center(magnet.id, magnet.center));
        }
        if (frame == 20) {
            add_magnets(40); // Past a few, the engine finds them another way.
        }
        if (frame == stage_.def().frames - 12) { // Enough chasers to be shared among threads.
            vacuum_ = world_.add_magnet({.center = stage_.any_point(),
                                         .pull_range = scree::forever,
                                         .pickup_range = stage_.length(1),
                                         .speed = stage_.length(40)});
        }
        if (frame == stage_.def().frames - 6) {
            record_.digest.add(world_.remove(vacuum_));
        }
        if (frame % 9 == 8) {
            Magnet& changed = stage_.any_of(magnets_);
            record_.digest.add(world_.set_magnet(changed.id, any_magnet(changed.center)));
        }
        if (frame % 31 == 30) {
            record_.digest.add(world_.remove(stage_.any_of(magnets_).id));
        }
        if (frame % 7 == 6) {
            world_.blast_items(stage_.any_point(), stage_.length(9.5F), stage_.length(33));
        }
    }

    void after_step() {
        constexpr std::array names{"collected", "arrived", "expired",  "buried",
                                   "left_map",  "hit",     "destroyed"};
        for (const scree::ItemEvent& event : world_.item_events()) {
            record_.digest.add(event);
            record_.note(names.at(static_cast<std::size_t>(event.type)), true);
            if (event.type == scree::ItemEvent::Type::arrived && event.user_data % 3 != 0) {
                const float seconds = event.user_data % 3 == 1 ? 0.3F : scree::forever;
                record_.note("released", world_.release_item(event.item, seconds));
            }
        }
        for (const scree::ItemHit& hit : world_.item_hits()) {
            record_.digest.add(hit.item, hit.center, hit.velocity, hit.normal, hit.body, hit.cell,
                               hit.body_user_data);
            record_.note(hit.body ? "shot a body" : "shot a tile", true);
        }
        record_.digest.add(world_.item_count(), world_.awake_item_count());
        read_screen();
    }

    void read_every_item() {
        for (const scree::ItemId id : items_) {
            const auto item = world_.item(id);
            record_.digest.add(item);
            record_.note("asleep", item && item->asleep);
            record_.note("chasing", item && item->chasing);
        }
    }

private:
    struct Magnet {
        scree::MagnetId id;
        scree::Vec2 center;
        scree::Vec2 motion;
    };

    void add_kinds() {
        const scree::Vec2 small = stage_.span({0.25F, 0.25F});
        const float cap = stage_.length(75);
        const std::array<scree::ItemKindDef, 12> defs{{
            {.size = small, .max_fall_speed = cap},
            {.size = small, .max_fall_speed = cap, .bounce = 0.6F, .friction = 0.7F},
            {.size = small, .max_fall_speed = stage_.length(9), .drag = 1.7F, .layers = 2},
            {.size = small, .gravity_scale = -0.3F, .lifetime = 1.1F, .pickup_delay = 0.4F},
            {.size = small, .gravity_scale = 0, .drag = 90}, // Its speed decays towards denormals.
            {.size = small, .max_fall_speed = scree::forever, .bounce = 1, .friction = 0},
            {.size = stage_.span({2.3F, 1.1F}), .bounce = 0.2F, .friction = 0.95F, .layers = 3},
            {.size = small,
             .bounce = 0.4F,
             .hits = 2,
             .pierce = 1,
             .on_terrain = scree::Impact::report},
            {.size = small, .hits = 2, .on_terrain = scree::Impact::stick, .collides_with = 1},
            {.size = small,
             .gravity_scale = 0,
             .lifetime = 2,
             .hits = 3,
             .pierce = 9,
             .acceleration = stage_.length(7),
             .turn_rate = -2.1F,
             .rehit_after = 0.1F,
             .ghost = true},
            {.size = small,
             .gravity_scale = 0,
             .hits = 3,
             .pierce = 1,
             .on_terrain = scree::Impact::end,
             .max_speed = stage_.length(12),
             .turn_rate = 5,
             .homing_range = stage_.length(9)},
            {.size = small, .bounce = 0.7F, .hits = 3, .bounces_off_bodies = true},
        }};
        for (const scree::ItemKindDef& def : defs) {
            kinds_.push_back(world_.add_item_kind(def));
        }
        if (stage_.length(1) > 4) {
            kinds_.emplace_back(); // The default kind is too large for the smallest tiles.
        }
    }

    scree::ItemDef any_item() {
        scree::ItemDef def{.center = stage_.any_point(),
                           .velocity = stage_.any_motion(stage_.below(50) == 0 ? 900 : 18),
                           .kind = stage_.below(4) == 0 ? stage_.any_of(kinds_) : kinds_.front(),
                           .user_data = ++made_};
        if (made_ % 97 == 0) {
            def.velocity = {1e-40F, -2e-38F}; // What flush-to-zero would treat differently.
        }
        return def;
    }

    scree::MagnetDef any_magnet(scree::Vec2 center) {
        return {.center = center,
                .pull_range = stage_.length(stage_.between(2, 7)),
                .pickup_range = stage_.length(stage_.between(0.2F, 1)),
                .speed = stage_.length(stage_.between(5, 45)),
                .release_range = stage_.below(2) == 0 ? stage_.length(7.5F) : scree::forever,
                .attracts = static_cast<scree::Layers>(1 + stage_.below(3)),
                .collects = stage_.below(3) != 0};
    }

    void add_magnets(int count) {
        for (int made = 0; made < count; ++made) {
            const scree::Vec2 center = stage_.any_point();
            magnets_.push_back(
                {world_.add_magnet(any_magnet(center)), center, stage_.any_motion(0.3F)});
        }
    }

    // Some of these ids are stale.
    void meddle_with_items() {
        const scree::ItemId changed = stage_.any_of(items_);
        record_.digest.add(world_.set_item(changed, any_item()));
        record_.digest.add(world_.remove(stage_.any_of(items_)));
        record_.digest.add(world_.item(stage_.any_of(items_)));
    }

    // Order and extra items are unspecified, so this sums over those whose centers are inside.
    void read_screen() {
        const scree::Box screen = stage_.any_box(30);
        const scree::Vec2 end = screen.position + screen.size;
        std::uint64_t sum = 0;
        world_.for_each_item_batch(screen, [&](const scree::ItemBatch& batch) {
            for (std::size_t i = 0; i < batch.ids.size(); ++i) {
                if (batch.x[i] > screen.position.x && batch.x[i] < end.x &&
                    batch.y[i] > screen.position.y && batch.y[i] < end.y) {
                    Digest item;
                    item.add(batch.ids[i], batch.x[i], batch.y[i], batch.kinds[i],
                             batch.user_data[i]);
                    sum += item.value();
                }
            }
        });
        std::array<scree::Vec2, 1> first{};
        record_.digest.add(sum, world_.read_items(screen, {.centers = first}, 0.5F));
    }

    scree::World& world_;
    Stage& stage_;
    Record& record_;
    std::vector<scree::ItemKindId> kinds_;
    std::vector<scree::ItemId> items_;
    std::vector<Magnet> magnets_;
    scree::MagnetId vacuum_;
    std::uint64_t made_ = 0;
};

} // namespace scripted
