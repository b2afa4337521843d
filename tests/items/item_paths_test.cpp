// The filters and the brief sweep must give the very results of the items' full sweep. In the
// `general` twin, a veil makes the filter flag every item, and each is a shot with no targets.

#include "support/situations.hpp"
#include "support/twins.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <span>

namespace scree::test {
namespace {

bool is_sloped(Vec2 normal) {
    return normal.x != 0 && normal.y != 0;
}

/// What one game of items has. The cycles' lengths share no factor, so the cases mix them all, and
/// no feature is left to the seed.
struct FlightPlan {
    explicit FlightPlan(int number)
        : roofed(number % 2 == 0), land(static_cast<Twins::Land>(number % 3)),
          magnets(std::array{0, 3, 0, 8, 14}.at(static_cast<std::size_t>(number % 5))),
          gravity(
              std::array<Vec2, 7>{{{0, 60}, {0, -60}, {0, 60}, {-60, 0}, {0, 60}, {30, 40}, {0, 0}}}
                  .at(static_cast<std::size_t>(number % 7))),
          platforms(number % 11 < 3 ? 6 : 0), has_materials(number >= plain_cases) {}

    static constexpr int plain_cases = 105;

    bool roofed;
    Twins::Land land;
    int magnets;
    Vec2 gravity;
    int platforms;
    bool has_materials;
};

/// Plays items in both worlds, and compares every item and every event after every step.
class TwinFlights {
public:
    TwinFlights(int number, Situations& seen)
        : plan_(number), random_(seed(number)), twins_(random_, plan_.land, plan_.gravity),
          seen_(&seen) {
        for (const float friction : {0.0F, 0.5F, 0.9F, 1.0F, 1.0F}) {
            add_kind(friction);
        }
        add_kind(0.5F, true);
        for (int count = 0; plan_.has_materials && count < 24; ++count) {
            change_material();
            paint();
        }
        for (int count = 0; count < plan_.magnets; ++count) {
            add_magnet(count % 2 == 0);
        }
        for (int count = 0; count < plan_.platforms; ++count) {
            add_platform(count % 2 == 0 ? BodyType::solid : BodyType::one_way);
        }
        while (items_.size() < 160) {
            add_item(twins_.place(random_), twins_.motion(random_) * random_.among({1.0F, 10.0F}));
        }
        // Last, so that both worlds have the same ids, and no item is rounded onto it.
        plan_.roofed ? twins_.veil_under_roof() : twins_.veil_under_sky();
    }

    void play_step() {
        disturb();
        const float dt = random_.one_in(15) ? random_.among({0.001F, 0.05F, 0.2F}) : frame;
        twins_.both([&](World& world) { world.step(dt); });
        compare_items(dt);
        compare_events();
        ASSERT_EQ(twins_.plain.item_count(), items_.size());
        ASSERT_EQ(twins_.general.item_count(), items_.size());
        ASSERT_EQ(twins_.plain.awake_item_count(), twins_.general.awake_item_count());
    }

    /// Fills so much around an item that it has no way out.
    void bury() {
        const Cell middle = Twins::bounds.first + Cell{35, 30};
        add_item(twins_.plain.tiles().box_of(middle).position, {});
        twins_.both([&](World& world) {
            world.fill_tiles({middle - Cell{10, 10}, 20, 20}, Tile::solid());
        });
    }

private:
    struct Mover {
        Vec2 center;
        Vec2 motion;
    };
    struct Tracked {
        ItemState state;
        float age = 0;
    };

    void add_kind(float friction, bool is_steered = false) {
        const float tile = twins_.tile.y;
        const Vec2 largest = random_.one_in(10) ? Vec2{4, 4} : Vec2{1.5F, 1.5F};
        ItemKindDef def{.size = twins_.length(random_, {0.25F, 0.25F}, largest),
                        .gravity_scale = random_.among({1.0F, 1.0F, 1.0F, 1.0F, 0.3F, -1.0F}),
                        .max_fall_speed = tile * random_.among({75.0F, 75.0F, 10.0F, forever}),
                        .bounce = random_.among({0.0F, 0.0F, 0.0F, 0.5F, 0.5F, 1.0F}),
                        .friction = friction,
                        .drag = random_.among({0.0F, 0.0F, 2.0F}),
                        .lifetime = random_.one_in(6) ? 0.9F : forever,
                        .pickup_delay = random_.among({0.0F, 0.0F, 0.6F}),
                        .layers = random_.among({1U, 2U, 3U}),
                        .on_terrain = random_.one_in(4) ? Impact::report : Impact::ignore,
                        .density = friction == 0.5F ? 0.5F : 2};
        if (is_steered) {
            def.on_terrain =
                random_.among({Impact::ignore, Impact::end, Impact::stick, Impact::stick});
            def.acceleration = tile * random_.among({0.0F, 10.0F, -10.0F});
            def.turn_rate = random_.among({0.0F, 2.0F});
        }
        ItemKindDef shot = def;
        shot.hits = plan_.magnets == 0 ? 1U << 20U : 0; // Magnets treat shots differently.
        kinds_.push_back(twins_.plain.add_item_kind(def));
        EXPECT_EQ(twins_.general.add_item_kind(shot), kinds_.back());
        kind_defs_[kinds_.back()] = def;
    }

    void add_item(Vec2 center, Vec2 velocity) {
        const ItemDef def{center, velocity, random_.among(kinds_), items_.size()};
        const ItemId id = twins_.both([&](World& world) { return world.add_item(def); });
        items_[id] = {twins_.plain.item(id).value()};
    }

    void add_magnet(bool collects) {
        const float tile = twins_.tile.y;
        const MagnetDef def{.center = twins_.place(random_),
                            .pull_range = tile * random_.among({0.0F, 3.0F, 7.0F}),
                            .pickup_range = tile * random_.among({0.25F, 1.0F, 2.0F}),
                            .speed = tile * random_.among({4.0F, 40.0F}),
                            .release_range = tile * random_.among({forever, 6.0F}),
                            .attracts = random_.among({1U, all_layers, all_layers}),
                            .collects = collects};
        const MagnetId id = twins_.both([&](World& world) { return world.add_magnet(def); });
        magnets_[id] = {def.center, random_.one_in(3) ? Vec2{} : random_.within(tile / 2)};
    }

    /// With items just above it. It stays well below the roof, where it could push one through.
    void add_platform(BodyType type) {
        const BodyDef def{{twins_.place(random_, 18), twins_.in_units({8, 1})}, type};
        const BodyId id = twins_.both([&](World& world) { return world.add_body(def); });
        platforms_[id] = twins_.length(random_, {-1, -1}, {1, 1}) / 8;
        for (int count = 0; count < 6; ++count) {
            add_item(def.box.position + twins_.length(random_, {0, -1}, {8, -0.75F}), {});
        }
    }

    /// Never tag 0, which the roof has.
    std::uint8_t painted_tag() { return std::max<std::uint8_t>(any_tag(random_), 1); }

    void change_material() {
        const std::uint8_t tag = painted_tag();
        const MaterialDef def = random_material(random_, twins_.tile.y);
        twins_.both([&](World& world) { world.set_material(tag, def); });
    }

    /// Gives some cells a tag, and keeps their shapes.
    void paint() {
        const std::uint8_t tag = painted_tag();
        const CellRect cells{Twins::bounds.first + Cell{random_.below(47), 1 + random_.below(48)},
                             24, 12};
        std::vector<Tile> tiles;
        for (int index = 0; index < cells.width * cells.height; ++index) {
            const Cell cell = cells.first + Cell{index % cells.width, index / cells.width};
            tiles.push_back(twins_.plain.tiles().get(cell).with_tag(tag));
        }
        twins_.both([&](World& world) { world.set_tiles(cells, tiles); });
    }

    /// What a game does between two steps.
    void disturb() {
        if (plan_.has_materials && random_.one_in(12)) {
            random_.one_in(2) ? change_material() : paint();
        }
        for (auto& entry : magnets_) {
            Mover& magnet = entry.second;
            if (magnet.motion != Vec2{}) {
                magnet.center =
                    random_.one_in(40) ? twins_.place(random_) : magnet.center + magnet.motion;
                twins_.both([&](World& w) { w.set_magnet_center(entry.first, magnet.center); });
            }
        }
        for (const auto& entry : platforms_) {
            twins_.both([&](World& world) { return world.move_body(entry.first, entry.second); });
        }
        if (items_.empty() || !random_.one_in(3)) {
            return;
        }
        const int index = random_.below(static_cast<int>(items_.size()));
        const ItemId id = std::next(items_.begin(), index)->first;
        const ItemState item = items_.at(id).state;
        if (item.chasing) {
            seen_->note("released",
                        twins_.both([&](World& w) { return w.release_item(id, 0.2F); }));
        } else if (random_.one_in(6)) {
            const float tile = twins_.tile.y;
            twins_.both([&](World& world) { world.blast_items(item.center, 8 * tile, 20 * tile); });
        } else {
            edit_tiles_at(item.center);
        }
    }

    /// Never the first row, which may be the roof.
    void edit_tiles_at(Vec2 point) {
        const Cell cell = twins_.plain.tiles().cell_at(point) - Twins::bounds.first;
        const Cell first{std::clamp(cell.column - 1, 0, Twins::bounds.width - 3),
                         std::clamp(cell.row + random_.below(3) - 1, 1, Twins::bounds.height - 2)};
        const Tile filling =
            plan_.land == Twins::Land::slabs ? Tile::solid() : random_tile(random_);
        const Tile tile = random_.one_in(2) ? Tile{} : filling;
        const std::size_t awake = twins_.plain.awake_item_count();
        twins_.both([&](World& w) { w.fill_tiles({Twins::bounds.first + first, 3, 2}, tile); });
        seen_->note(tile.is_empty() ? "dug out" : "built over",
                    twins_.plain.awake_item_count() > awake);
    }

    void compare_items(float dt) {
        for (auto& [id, tracked] : items_) {
            const std::optional<ItemState> now = twins_.plain.item(id);
            const std::optional<ItemState> twin = twins_.general.item(id);
            ASSERT_TRUE(now == twin)
                << "from " << text_of(tracked.state) << "\nplain: " << text_of(now)
                << "\ngeneral: " << text_of(twin)
                << describe(twins_.plain, box_around(tracked.state));
            if (now) {
                note_item(tracked, *now);
                tracked = {*now, tracked.age + dt};
            }
        }
    }

    void compare_events() {
        const std::span<const ItemEvent> events = twins_.plain.item_events();
        ASSERT_TRUE(std::ranges::equal(events, twins_.general.item_events()));
        ASSERT_TRUE(std::ranges::equal(twins_.plain.item_hits(), twins_.general.item_hits()));
        seen_->note("reported an impact", !twins_.plain.item_hits().empty());
        const bool many = plan_.magnets > 8;
        for (const ItemEvent& event : events) {
            using Type = ItemEvent::Type;
            seen_->note(many ? "collected by one of many" : "collected by one of few",
                        event.type == Type::collected);
            seen_->note(many ? "held by one of many" : "held by one of few",
                        event.type == Type::arrived);
            seen_->note(plan_.roofed ? "left the map" : "left the map and the bodies",
                        event.type == Type::left_map);
            seen_->note("expired", event.type == Type::expired);
            seen_->note("destroyed", event.type == Type::destroyed);
            seen_->note("buried", event.type == Type::buried);
            if (event.type != Type::arrived) {
                items_.erase(event.item);
            }
        }
    }

    void note_item(const Tracked& tracked, const ItemState& now) {
        const ItemState& before = tracked.state;
        const ItemKindDef& kind = kind_defs_.at(now.kind);
        const Vec2 pull = plan_.gravity * kind.gravity_scale;
        const MaterialDef medium = material_at(now.center);
        seen_->note("was in a medium", medium.drag > 0 && !now.asleep);
        seen_->note("slept afloat", medium.density > kind.density && now.asleep && !before.asleep);
        seen_->note("rode a belt",
                    material_at(now.center + Vec2{0, kind.size.y * 0.6F}).surface_speed != 0 &&
                        now.center.x != before.center.x && now.velocity == Vec2{});
        if (now.asleep && !before.asleep) {
            seen_->note("slept");
            seen_->note(pull == Vec2{}    ? "slept without gravity"
                        : is_sloped(pull) ? "slept under slanted gravity"
                        : pull.x != 0     ? "slept on a wall"
                        : pull.y < 0      ? "slept on a ceiling"
                                          : "slept on a floor");
        }
        if (now.chasing && !before.chasing) {
            seen_->note(before.asleep ? "pulled from sleep" : "pulled from flight");
            seen_->note("pulled by a moving magnet", magnets_.at(now.chasing).motion != Vec2{});
            seen_->note("pulled as its delay ended",
                        kind.pickup_delay > 0 && tracked.age < kind.pickup_delay + frame);
        }
        seen_->note("dropped", before.chasing && !now.chasing);
        if (!before.chasing && !now.chasing && now.center != before.center && pull.x == 0 &&
            pull.y > 0) {
            note_falling_item(before, now, kind);
        }
    }

    void note_falling_item(const ItemState& before, const ItemState& now, const ItemKindDef& kind) {
        const bool bounced = kind.bounce > 0 && before.velocity.y > 0 && now.velocity.y < 0;
        seen_->note(kind.drag > 0 ? "bounced with drag" : "bounced", bounced);
        seen_->note("bounced off a wall",
                    before.velocity.x * now.velocity.x < 0 && kind.bounce > 0);

        // A little smaller, so that rounding does not start the cast inside the ground.
        const Vec2 gap = twins_.tile / 200;
        const Box box = box_around(now);
        const std::optional<CastHit> ground = twins_.plain.cast_box(
            {box.position + gap, box.size - gap * 2}, {0, gap.y * 3}, {.one_way = true});
        if (!ground || bounced) {
            return;
        }
        seen_->note("rode", platforms_.contains(ground->body) && now.velocity == Vec2{});
        if (!ground->body && now.velocity.x != 0 && kind.friction < 1) {
            const bool slope = is_sloped(ground->normal);
            seen_->note(kind.friction == 0      ? (slope ? "slope, 0" : "floor, 0")
                        : kind.friction == 0.5F ? (slope ? "slope, 0.5" : "floor, 0.5")
                                                : (slope ? "slope, 0.9" : "floor, 0.9"));
        }
    }

    [[nodiscard]] MaterialDef material_at(Vec2 point) const {
        const TileMap& map = twins_.plain.tiles();
        return twins_.plain.material(map.get(map.cell_at(point)).tag());
    }

    [[nodiscard]] Box box_around(const ItemState& item) const {
        const Vec2 size = kind_defs_.at(item.kind).size;
        return {item.center - size / 2, size};
    }

    [[nodiscard]] std::string text_of(const std::optional<ItemState>& item) const {
        if (!item) {
            return "gone";
        }
        const ItemKindDef& kind = kind_defs_.at(item->kind);
        return (testing::Message()
                << item->center << " going " << item->velocity << (item->asleep ? ", asleep" : "")
                << (item->chasing ? ", chasing" : "") << ", friction " << kind.friction
                << ", bounce " << kind.bounce)
            .GetString();
    }

    FlightPlan plan_;
    Random random_;
    Twins twins_;
    Situations* seen_;
    std::vector<ItemKindId> kinds_;
    std::map<ItemKindId, ItemKindDef> kind_defs_;
    std::map<ItemId, Tracked> items_;
    std::map<MagnetId, Mover> magnets_;
    std::map<BodyId, Vec2> platforms_; ///< With the motion of each step.
};

TEST(ItemPaths, AllGiveTheFlightsOfTheFullSweep) {
    Situations seen;
    for (int number = 0; number < FlightPlan::plain_cases + 70; ++number) {
        TwinFlights flights(number, seen);
        for (int step = 0; step < 80; ++step) {
            if (step == 75) {
                flights.bury();
            }
            flights.play_step();
            ASSERT_FALSE(HasFailure()) << "case " << number << ", step " << step;
        }
    }
    seen.expect(300, {"slept", "left the map", "left the map and the bodies"});
    seen.expect(
        300, {"bounced", "bounced with drag", "bounced off a wall", "rode", "reported an impact"});
    // Steps of sliding, by surface and friction.
    seen.expect(300, {"floor, 0", "floor, 0.5", "floor, 0.9"});
    seen.expect(300, {"slope, 0", "slope, 0.5", "slope, 0.9"});
    seen.expect(30, {"slept on a floor", "slept on a ceiling", "slept on a wall",
                     "slept under slanted gravity", "slept without gravity"});
    seen.expect(30, {"collected by one of few", "collected by one of many", "held by one of few",
                     "held by one of many"});
    seen.expect(30, {"pulled from sleep", "pulled from flight", "pulled by a moving magnet",
                     "pulled as its delay ended", "dropped", "released"});
    seen.expect(30, {"dug out", "built over", "buried", "expired"});
    seen.expect(30, {"destroyed", "was in a medium", "slept afloat", "rode a belt"});
}

} // namespace
} // namespace scree::test
