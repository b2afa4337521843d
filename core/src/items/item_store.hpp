#pragma once

#include "items/item_table.hpp"
#include "items/kind.hpp"
#include "items/magnets.hpp"
#include "items/paged.hpp"
#include "items/shuns.hpp"
#include "items/sleepers.hpp"
#include "items/slot_set.hpp"
#include "kernels/kernels.hpp"

#include <scree/items.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::detail {

/// Free items of one kind.
struct FlightPage {
    FlightLanes lanes{};
    /// A bit for each item whose own cells may be marked, so that it is looked up even when it
    /// crosses no grid line.
    std::array<std::uint8_t, flight_lanes / 8> recheck{};
    std::array<std::uint32_t, flight_lanes> slots{};

    void set_recheck(std::uint32_t lane) {
        recheck[lane / 8] |= static_cast<std::uint8_t>(1U << (lane % 8));
    }
};

/// Items that chase one magnet.
struct ChasePage {
    ChaseLanes lanes{};
    std::array<std::uint32_t, chase_lanes> slots{};
    std::uint64_t announced = 0; ///< A bit for each item that has raised `arrived`.
    std::uint64_t magnet = 0;
};

/// How an item ended, until the event is published.
struct Ending {
    std::uint64_t magnet;
    Point center;
    ItemEvent::Type type;
};

/// An item in any phase.
struct ItemView {
    Point center{};
    Vec2 velocity{}; ///< Of a flying one.
    std::uint64_t magnet = 0;
    bool announced = false;
};

/// Holds the items, and moves them between the arrays of their phases.
///
/// An item changes phase by `detach` and then one of the `put_` calls, none of which can fail
/// once its destination has been reserved. So a failed allocation loses no item.
class ItemStore {
public:
    ItemStore(const Lattice& map_lattice, Vec2 world_gravity);
    ItemStore(const ItemStore&) = delete;
    ItemStore& operator=(const ItemStore&) = delete;

    /// Throws Error for a bad `def`.
    std::uint16_t add_kind(const ItemKindDef& def);

    /// After this, `count` more slots can be taken from the table.
    void reserve_slots(std::size_t count) { eventful.reserve(table.reserve(count)); }

    [[nodiscard]] ItemView view(std::uint32_t slot) const;
    [[nodiscard]] Kind& kind_of(std::uint32_t slot) { return kinds[table[slot].kind]; }

    /// The center before the last step. For an item in plain flight or chase it is worked out
    /// backwards, so that the kernels need not store it.
    [[nodiscard]] Point previous_center(std::uint32_t slot) const;

    /// Keeps `center` as the one before this frame's step, unless one is kept already.
    void note_previous(ItemRecord& record, Point center) const {
        if (record.previous_frame != frame) {
            record.previous = center;
            record.previous_frame = frame;
        }
    }

    /// Fetches what detaching it will touch.
    void prefetch_place(std::uint32_t slot) const;

    void detach(std::uint32_t slot);
    void put_flying(std::uint32_t slot, Point center, Vec2 velocity);
    void put_asleep(std::uint32_t slot, Point center);
    void put_chasing(std::uint32_t slot, Point center, Magnet& magnet);
    void put_ended(std::uint32_t slot, const Ending& ending);

    /// Detaches an item and ends it where it is. Changes nothing if it throws.
    void end(std::uint32_t slot, ItemEvent::Type type, std::uint64_t magnet = 0);

    /// Sets a sleeping or chasing item flying from rest. A flight page must be reserved.
    void drop(std::uint32_t slot);

    /// Adds to a flying item's velocity.
    void accelerate(std::uint32_t slot, double x, double y);

    /// Makes a chasing item raise `arrived`, once.
    void announce(std::uint32_t slot);

    /// Frees the slot of a detached item.
    void erase(std::uint32_t slot);

    /// Whether a magnet may take the item now, layers aside.
    [[nodiscard]] bool heeds(std::uint32_t slot, const Kind& kind, const Magnet& magnet) const {
        return (kind.pickup_delay == 0 || table.age(slot).born + kind.pickup_delay <= now) &&
               (shuns.ends().empty() || !table[slot].shuns || !shuns.contains({slot, magnet.id}));
    }

    /// Turns what has happened into events, in the order of ids, and frees the ended items.
    void publish(std::vector<ItemEvent>& events);

    Lattice lattice;
    Vec2 gravity;
    std::vector<Kind> kinds; ///< The first is the default one, whose id is false.
    Point largest_size{};
    Arena arena;
    ItemTable table{arena};
    PagePool<FlightPage, flight_lanes> flying{arena};
    PagePool<ChasePage, chase_lanes> chasing{arena};
    Sleepers sleepers;
    std::vector<Ending> endings;
    SlotSet eventful;
    Magnets magnets;
    Shuns shuns;
    Ticks now = 0;
    std::uint32_t frame = 0; ///< Counts steps.
    double last_step = 0;    ///< In seconds.

private:
    [[nodiscard]] ItemEvent event_for(std::uint32_t slot) const;

    void detach_flying(Kind& kind, std::uint32_t location);

    /// Before a change that would spoil `previous_center`.
    void keep_previous(std::uint32_t slot);
};

} // namespace scree::detail
