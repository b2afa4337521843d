#pragma once

// Every item has a record in the table, under a slot that never changes, and a place in the arrays
// of its phase, which are dense so that kernels can run over them. An item changes phase in three
// steps: room is reserved in the new arrays, which alone can fail; it is detached, and the last
// item of the old arrays fills its hole; and it is put in its new place. When many change at once,
// their holes wait, and are closed together. No result depends on an item's place.

#include "base/slot_set.hpp"
#include "collision/collision_world.hpp"
#include "items/rules/kinds.hpp"
#include "items/rules/magnets.hpp"
#include "items/store/chasing_items.hpp"
#include "items/store/flying_items.hpp"
#include "items/store/item_table.hpp"
#include "items/store/pierced_bodies.hpp"
#include "items/store/sleeping_items.hpp"
#include "items/store/stalls.hpp"
#include "items/store/timers.hpp"

#include <scree/items.hpp>

#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// An item as it starts to fly, when it is added or set.
struct Launch {
    Point center;
    Vec2 velocity;
    KindIndex kind;
    std::uint64_t user_data;
};

/// An item in any phase.
struct ItemView {
    Point center{};
    Vec2 velocity{};          ///< Of a flying one.
    std::uint64_t magnet = 0; ///< Of a chasing one.
};

/// A free item that leaves its page in the middle of a substep.
struct Leaver {
    std::uint32_t slot;
    std::uint32_t location;
    Point center;
    Point previous;
};

/// Scratch space: some items, and a bound on the number of their kinds.
struct SlotList {
    std::vector<std::uint32_t> slots;
    std::size_t kinds = 0;
    KindIndex last_kind = 0;

    void clear() {
        slots.clear();
        kinds = 0;
    }
    void add(std::uint32_t slot, KindIndex kind) {
        kinds += slots.empty() || kind != last_kind ? 1U : 0U;
        last_kind = kind;
        slots.push_back(slot);
    }
};

class ItemStore {
public:
    ItemStore(const CollisionWorld& world, Vec2 gravity);
    ItemStore(const ItemStore&) = delete;
    ItemStore& operator=(const ItemStore&) = delete;

    [[nodiscard]] const Lattice& lattice() const { return *lattice_; }
    [[nodiscard]] const Kernels& kernels() const { return *kernels_; }
    [[nodiscard]] const Kinds& kinds() const { return kinds_; }
    KindIndex add_kind(const ItemKindDef& def);
    void set_gravity(Vec2 gravity) {
        kinds_.set_gravity(gravity);
        sleeping_.riders().disband();
    }

    [[nodiscard]] Stalls& stalls() { return stalls_; }
    [[nodiscard]] Timers& timers() { return timers_; }
    [[nodiscard]] const Timers& timers() const { return timers_; }

    /// Forgets where the items were before the last step.
    void begin_step() {
        ++step_number_;
        flying_.begin_step();
        chasing_.begin_step();
        sleeping_.bins().begin_step();
        sleeping_.riders().begin_step();
    }

    // Looking at items.

    /// Those that have not ended.
    [[nodiscard]] std::size_t count() const { return table_.size() - ended_count_; }
    [[nodiscard]] const ItemTable& table() const { return table_; }
    [[nodiscard]] const FlyingItems& flying() const { return flying_; }
    [[nodiscard]] const SleepingItems& sleeping() const { return sleeping_; }
    [[nodiscard]] const ChasingItems& chasing() const { return chasing_; }
    [[nodiscard]] const PiercedBodies& pierced() const { return pierced_; }
    [[nodiscard]] bool may_hit(std::uint32_t slot, std::uint64_t body) const {
        return pierced_.may_hit(slot, body, timers_.now);
    }

    [[nodiscard]] const Kind& kind_of(std::uint32_t slot) const {
        return kinds_[table_[slot].kind];
    }
    [[nodiscard]] ItemView view(std::uint32_t slot) const;

    /// Its center before the last step.
    [[nodiscard]] Point previous_of(const Sleeper& sleeper) const {
        return sleeper.may_be_new && table_[sleeper.slot].previous_step == step_number_
                   ? table_[sleeper.slot].previous
                   : Point{sleeper.center.x - sleeper.carried.x,
                           sleeper.center.y - sleeper.carried.y};
    }

    [[nodiscard]] Point previous_of(const Chaser& chaser) const {
        const ItemRecord& record = table_[chaser.slot];
        return record.previous_step == step_number_
                   ? record.previous
                   : retraced(chasing_.way_back(chaser.magnet), chaser.center);
    }

    // For the passes of a step, which move items within their lanes.

    template <std::invocable<FlightPage&, std::uint32_t, bool> Visit>
    void for_each_flight_page(KindIndex kind, Visit visit) {
        flying_.change_each_page(kind, visit);
    }
    template <std::invocable<ChasePage&, std::uint32_t> Visit>
    void for_each_chase_page(std::uint64_t magnet, const ChaseJob& job, Visit visit) {
        chasing_.add_to_way(magnet, job);
        chasing_.for_each_page(magnet, visit);
    }

    /// For a chaser in that page, unless it has one for this step.
    void note_previous(ChasePage& page, std::uint32_t slot, Point center) {
        chasing_.note(page);
        if (ItemRecord& record = table_[slot]; record.previous_step != step_number_) {
            record.previous = center;
            record.previous_step = step_number_;
        }
    }

    // Changes. Each leaves everything as it was if it throws.

    /// After this, `count` calls of `add`, with at most so many kinds, cannot fail.
    void reserve_items(std::size_t count, std::size_t kinds);
    ItemId add(const Launch& item);

    /// Its age restarts only if its kind changes. It forgets what it has pierced then, or in a new
    /// place.
    void relaunch(std::uint32_t slot, const Launch& item);
    void remove(std::uint32_t slot);
    void set_user_data(std::uint32_t slot, std::uint64_t user_data);

    /// Moves every item by whole cells. Those that would leave the world must have ended.
    void scroll(Point cells);

    void set_motion(std::uint32_t location, Point corner, Vec2 velocity) {
        flying_.page_at(location).set_motion(location % flight_lanes, corner, velocity);
    }
    /// For the free items at some locations, of which `no_index` is skipped.
    void set_velocities(std::span<const std::uint32_t> locations, const Vec2* velocities);
    /// Adds to the velocity of the free item at a location.
    void accelerate(std::uint32_t location, double x, double y);

    /// Moves the free item at a location to the pages of another immersion.
    void immerse(std::uint32_t location, Immersion immersion);

    // Each of these three leaves a hole in the item's page, which `compact` must close.
    void put_to_sleep(const Leaver& item, std::uint32_t bin);
    void start_chase(const Leaver& item, std::uint64_t magnet);
    void end(const Leaver& item, ItemEvent::Type type);
    void compact(FlightPage& page) {
        flying_.compact(page,
                        [&](std::uint32_t slot, std::uint32_t to) { table_[slot].location = to; });
    }

    /// For a free item, between two substeps.
    void put_to_sleep(std::uint32_t slot, Point center);

    // For sleepers.
    void move_to_bins(std::uint32_t slot);
    void start_chase(std::uint32_t slot, std::uint64_t magnet);

    /// Moves a sleeper to the riders of a platform, which has no group at another place.
    void board(std::uint32_t slot, std::uint64_t platform, const Rect& place, Direction side);
    /// For their caches.
    [[nodiscard]] SleeperBins& sleeper_bins() { return sleeping_.bins(); }
    void carry_riders(std::uint64_t platform, Offset motion) {
        sleeping_.riders().carry(platform, motion);
    }

    /// After this, so many calls of `drop`, for items of at most so many kinds, cannot fail.
    void reserve_drops(std::size_t count, std::size_t kinds) { flying_.reserve(count, kinds); }

    /// Sets a sleeping or chasing item flying, by default from rest.
    void drop(std::uint32_t slot, Vec2 velocity = {});
    /// Reserves, and drops each.
    void drop_all(const SlotList& items);

    /// Fetches an item's record, and some time later what changing its phase will touch.
    void prefetch_record(std::uint32_t slot) const { prefetch(&table_[slot]); }
    void prefetch_place(std::uint32_t slot) const;

    /// Calls `change(slot)` for each. A change of phase misses the cache for the record and then
    /// for the place, so both are fetched some turns ahead.
    template <std::invocable<std::uint32_t> Change>
    void change_each(std::span<const std::uint32_t> slots, Change change) const {
        constexpr std::size_t ahead = 16;
        for (std::size_t index = 0; index < slots.size() + 2 * ahead; ++index) {
            if (index < slots.size()) {
                prefetch_record(slots[index]);
            }
            if (index - ahead < slots.size()) {
                prefetch_place(slots[index - ahead]);
            }
            if (index >= 2 * ahead) {
                change(slots[index - 2 * ahead]);
            }
        }
    }

    /// Drops a chasing item, which then ignores its magnet for a while.
    void release(std::uint32_t slot, Ticks cooldown);

    /// Makes a chasing item raise `arrived`.
    void announce(std::uint32_t slot);

    /// The item will not hit that body again until its kind's `rehit_after` has passed.
    void pierce(std::uint32_t slot, std::uint64_t body) {
        pierced_.add(slot, body, std::min(timers_.now + kind_of(slot).rehit_after, never));
        table_[slot].has_pierced = true;
    }

    /// Ends an item where it is. It cannot fail.
    void end(std::uint32_t slot, ItemEvent::Type type, std::uint64_t magnet = 0);
    void end_at(std::uint32_t slot, Point center, ItemEvent::Type type, std::uint64_t magnet = 0);
    void prefetch_end(std::uint32_t slot) const {
        prefetch(&table_[slot]);
        eventful_.prefetch_word(slot);
    }

    /// Ends the items whose lifetime has passed.
    void expire();

    /// How many items have ended or arrived since `drain_eventful`.
    [[nodiscard]] std::size_t eventful_count() const { return eventful_.size(); }

    /// Calls `visit(slot)` for each of those, in the order of ids, and frees the ended ones.
    template <std::invocable<std::uint32_t> Visit> void drain_eventful(Visit visit) {
        eventful_.drain([&](std::span<const std::uint32_t> slots) {
            for (const std::uint32_t slot : slots) {
                prefetch_record(slot);
            }
            for (const std::uint32_t slot : slots) {
                visit(slot);
                if (table_[slot].phase == ItemPhase::ended) {
                    erase(slot);
                    --ended_count_;
                }
            }
        });
    }

    /// A save holds the magnets between the kinds and the items, which refer to both.
    void save(ByteWriter& out, const Magnets& magnets) const;

    /// Into a new store and new magnets.
    Status load(ByteReader& in, Magnets& magnets);
    void transfer(SnapshotStream& stream);

private:
    void reserve_kind(KindIndex index, const Kind& kind);

    void detach(std::uint32_t slot);
    /// The first half of a change of phase.
    void leave_page(const Leaver& item);
    void put_flying(std::uint32_t slot, Point center, Point previous, Vec2 velocity);
    void put_asleep(std::uint32_t slot, Point center, std::uint32_t bin);
    void put_chasing(std::uint32_t slot, Point center, std::uint64_t magnet,
                     bool announced = false);
    void put_ended(std::uint32_t slot, const Ending& ending);
    void launch(std::uint32_t slot, const Launch& item);

    void forget_pierced(std::uint32_t slot);

    /// Frees the slot of a detached item.
    void erase(std::uint32_t slot);

    /// For any phase but `ended`.
    [[nodiscard]] Point previous_of(std::uint32_t slot) const;

    void save_item(ByteWriter& out, std::uint32_t slot) const;
    Status load_items(ByteReader& in, const Magnets& magnets);
    Status load_item(ByteReader& in, std::uint32_t slot, const Magnets& magnets);

    const Lattice* lattice_;
    const Kernels* kernels_;
    Kinds kinds_;
    Arena arena_;
    ItemTable table_{arena_};
    Timers timers_{arena_, kinds_};
    FlyingItems flying_{arena_};
    ChasingItems chasing_{arena_};
    SleepingItems sleeping_;

    SlotSet eventful_; ///< The items that have an event to publish.
    std::size_t ended_count_ = 0;
    PiercedBodies pierced_;
    Stalls stalls_;
    std::uint32_t step_number_ = 1;
};

} // namespace scree::detail
