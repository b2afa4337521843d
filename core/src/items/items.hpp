#pragma once

#include "items/chase_pass.hpp"
#include "items/flight_pass.hpp"
#include "items/item_store.hpp"
#include "items/journeys.hpp"
#include "items/thread_pool.hpp"
#include "items/watch.hpp"
#include "terrain/terrain.hpp"

#include <scree/items.hpp>
#include <scree/world.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace scree::detail {

/// The item half of World. Its calls are in one file for each job: items.cpp (adding and
/// changing), stepping.cpp, waking.cpp (changes to the terrain) and reading.cpp.
class Items {
public:
    Items(const Terrain& terrain, const Kernels& kernels, Vec2 gravity)
        : store(terrain.lattice(), gravity), terrain_(&terrain), kernels_(&kernels) {}

    void add(std::span<const ItemDef> defs, std::span<ItemId> ids);
    bool set(ItemId id, const ItemDef& def);
    bool remove(ItemId id);
    bool release(ItemId id, float seconds);
    void blast(Vec2 center, float radius, float speed);

    MagnetId add_magnet(const MagnetDef& def);
    bool set_magnet(MagnetId id, const MagnetDef& def);
    bool set_magnet_center(MagnetId id, Vec2 center);
    bool remove(MagnetId id);

    void step(float seconds, ThreadPool& pool);
    [[nodiscard]] std::span<const ItemEvent> events() const { return events_; }
    void clear_events() { events_.clear(); }

    [[nodiscard]] std::optional<ItemState> state_of(ItemId id) const;
    void for_each_batch(Box area, Callback<const ItemBatch&> visit) const;

    /// Comes before a change to the terrain within these areas. It finds the sleepers concerned
    /// and allocates, so that the call below which reports the change cannot fail.
    void expect_change(std::span<const Rect> areas);
    void tiles_changed(const Rect& cells, bool filled);

    /// A solid or one-way body was added, set or removed; `area` is where it now is.
    void platform_replaced(std::uint64_t id, const std::optional<Rect>& area);

    /// `journeys` must have reserved for it.
    void platform_moved(const Obstacle& before, Offset motion);

    ItemStore store;
    Journeys journeys;

private:
    struct Placed {
        Point center;
        Vec2 velocity;
        std::uint16_t kind;
    };

    void check(const ItemDef& def) const;
    [[nodiscard]] Placed place(const ItemDef& def) const;
    void launch(std::uint32_t slot, const Placed& placed, std::uint64_t user_data);
    [[nodiscard]] Surroundings surroundings() const { return {*terrain_, *kernels_, {}}; }
    void reserve_flight_for_found();
    void drop_found();
    void drop_chasers(const Magnet& magnet, Layers except);
    void wake_unsettled();

    void note_every_previous();
    void substep(double seconds, Ticks ticks, ThreadPool& pool);
    void offer_to_magnets(std::uint32_t slot);
    void latch_sleepers();
    void expire();
    [[nodiscard]] Rect play_area();

    const Terrain* terrain_;
    const Kernels* kernels_;
    Watch watch_;
    FlightPass flight_;
    ChasePass chase_;
    std::optional<Rect> play_area_;
    std::vector<std::uint32_t> found_; ///< Scratch: the slots that one call works on.
    std::vector<ItemEvent> events_;
};

} // namespace scree::detail
