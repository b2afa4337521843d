#pragma once

#include "base/thread_pool.hpp"
#include "collision/collision_world.hpp"
#include "items/rules/magnets.hpp"
#include "items/rules/resting.hpp"
#include "items/scrolling.hpp"
#include "items/step/item_step.hpp"
#include "items/store/item_store.hpp"
#include "items/waking.hpp"

#include <scree/items.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace scree::detail {

/// The item half of World. Each call that has a check needs it to have passed, and each but `step`
/// changes nothing if it throws.
class Items {
public:
    Items(CollisionWorld& world, Vec2 gravity)
        : world_(&world), store_(world, gravity), magnets_(world.lattice()),
          step_(world, store_, magnets_) {}

    [[nodiscard]] Vec2 gravity() const { return store_.kinds().gravity(); }
    void set_gravity(Vec2 gravity);
    [[nodiscard]] std::size_t count() const { return store_.count(); }
    [[nodiscard]] std::size_t awake_count() const { return count() - store_.sleeping().size(); }
    [[nodiscard]] std::optional<ItemState> state_of(ItemId id) const;
    void for_each_batch(Box area, Callback<const ItemBatch&> visit) const;

    static Status check_read(Box area, float alpha);
    std::size_t read(Box area, const ItemColumns& columns, float alpha, Layers layers) const;

    Status check_add_kind(const ItemKindDef& def) const { return store_.kinds().check_add(def); }
    ItemKindId add_kind(const ItemKindDef& def) {
        return ItemKindId::from_bits(store_.add_kind(def));
    }

    [[nodiscard]] std::optional<ItemKindDef> kind_def(ItemKindId id) const;

    Status check_add(std::span<const ItemDef> defs, std::span<ItemId> ids) const;
    void add(std::span<const ItemDef> defs, std::span<ItemId> ids);

    Status check_def(const ItemDef& def) const;
    bool set(ItemId id, const ItemDef& def);
    void set_velocities(std::span<const ItemId> ids, std::span<const Vec2> velocities);
    bool set_user_data(ItemId id, std::uint64_t user_data);
    bool remove(ItemId id);

    static Status check_release(float seconds);
    bool release(ItemId id, float seconds);

    Status check_blast(Vec2 center, float radius, float speed) const;
    void blast(Vec2 center, float radius, float speed, const BlastOptions& options);

    [[nodiscard]] const Magnets& magnets() const { return magnets_; }
    [[nodiscard]] std::optional<MagnetDef> magnet_def(MagnetId id) const;
    MagnetId add_magnet(const MagnetDef& def);
    bool set_magnet(MagnetId id, const MagnetDef& def);
    bool set_magnet_center(MagnetId id, Vec2 center);
    bool remove(MagnetId id);

    /// The first comes before a change to the terrain, and the second, which cannot fail, after it.
    [[nodiscard]] Disturbance disturbance_by(const TerrainChange& change);
    void wake(const Disturbance& disturbance);

    /// The same pair for new materials, in which that of one tag differs.
    [[nodiscard]] Disturbance disturbance_by_material(std::uint8_t tag, const Materials& materials);
    void wake_for_forces(const Disturbance& disturbance);

    /// For tiles that get other tags, and act as before.
    void note_new_tags(const Rect& area) {
        store_.sleeper_bins().reset_caches(
            store_.kinds().centers_near(area.grown(rest_reach, rest_reach)));
    }

    /// A scroll: the first comes before the tiles move, and the second, which cannot fail, after.
    [[nodiscard]] Disturbance prepare_scroll(Point by);
    void scroll(Point by, const Disturbance& disturbance);

    /// `complete` adds the bodies' user data to some hits, and cannot fail.
    void step(float seconds, ThreadPool& pool, Callback<std::span<ItemHit>> complete);
    [[nodiscard]] std::span<const ItemEvent> events() const { return events_; }
    [[nodiscard]] std::span<const ItemHit> hits() const { return hits_; }
    [[nodiscard]] PathCounts path_counts() const { return step_.path_counts(); }
    void clear_events() {
        events_.clear();
        hits_.clear();
    }

    void save(ByteWriter& out) const;

    /// Into a new one.
    Status load(ByteReader& in);
    void transfer(SnapshotStream& stream);

private:
    /// For an item that does not fly. Returns its new location, or `no_index` for a stale id.
    std::uint32_t launch_again(ItemId id);

    /// Drops the chasers of a magnet that it would not attract with `kept`.
    void drop_chasers(std::uint64_t magnet, Layers kept);

    CollisionWorld* world_;
    ItemStore store_;
    Magnets magnets_;
    ItemStep step_;
    SlotList disturbed_; ///< Behind the last Disturbance.
    SlotList to_drop_;   ///< Scratch, within one call.
    Leavers leavers_;    ///< Of the scroll that was last prepared.
    std::vector<ItemEvent> events_;
    std::vector<ItemHit> hits_;
};

} // namespace scree::detail
