#pragma once

#include "base/slot_map.hpp"
#include "space/box_index.hpp"
#include "space/lattice.hpp"

#include <scree/items.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <vector>

namespace scree::detail {

/// A checked MagnetDef, on the lattice.
struct Magnet {
    std::uint64_t id = 0;
    MagnetDef def;
    Point center{};   ///< After a scroll, `def.center` is only the nearest float to it.
    double range = 0; ///< Within which a free item is taken: by the pull or by the pickup.
    Rect bounds{};    ///< Of that range.
};

/// What is known, without a search, of the magnets whose range meets an area.
struct MagnetHint {
    static constexpr std::uint32_t none = no_index;
    static constexpr std::uint32_t any = no_index - 1;

    std::uint32_t slot = any; ///< Else the slot of the only one that may.

    void add(MagnetHint other) {
        slot = other.slot == none || other.slot == slot ? slot : slot == none ? other.slot : any;
    }
};

template <class Accept>
concept MagnetFilter = std::predicate<Accept, const Magnet&>;

/// The magnets, and which of them takes an item.
class Magnets {
public:
    explicit Magnets(const Lattice& lattice) : lattice_(lattice) {}

    Status check_center(Vec2 center) const {
        return lattice_.check_point("the magnet's center", center);
    }
    Status check_def(const MagnetDef& def) const;
    Status check_add(const MagnetDef& def) const;

    [[nodiscard]] std::size_t size() const { return magnets_.size(); }
    [[nodiscard]] std::uint64_t next_id() const { return magnets_.next_id(); }

    /// Null for a stale id.
    [[nodiscard]] const Magnet* find(std::uint64_t id) const { return magnets_.find(id); }
    [[nodiscard]] const Magnet& operator[](std::uint64_t id) const { return magnets_[id]; }

    [[nodiscard]] std::uint64_t id_in(std::uint32_t slot) const {
        return magnets_.slots()[slot].id;
    }

    /// A checked `def` on the lattice, with room made for it: `add` or `replace` then cannot fail.
    [[nodiscard]] Magnet prepare(std::uint64_t id, const MagnetDef& def);
    void add(const Magnet& prepared);
    void replace(const Magnet& prepared);
    void erase(std::uint64_t id);

    // After the second, the third cannot fail.
    Status check_scroll(Offset by) const;
    void reserve_scroll(Offset by);
    void scroll(Offset by);

    /// Notes that sleepers may be in its range, as after `add` and `replace`.
    void mark_changed(std::uint64_t id);

    /// Visits each magnet so marked, and unmarks it once `visit` has returned.
    template <std::invocable<const Magnet&> Visit> void drain_changed(Visit visit) {
        for (; !changed_.empty(); changed_.pop_back()) {
            if (const Magnet* const magnet = find(changed_.back())) {
                visit(*magnet);
                is_changed_[slot_of(magnet->id)] = 0;
            }
        }
    }

    void save(ByteWriter& out) const;

    /// Into an empty one.
    Status load(ByteReader& in);
    void transfer(SnapshotStream& stream);

    /// Of the accepted magnets that reach `center`: the nearest, then the oldest.
    template <MagnetFilter Accept>
    [[nodiscard]] const Magnet* puller(Point center, Layers layers, MagnetHint hint,
                                       Accept accept) const {
        const Magnet* best = nullptr;
        double nearest = 0;
        for_each_near(Rect::at(center, {1, 1}), layers, hint, [&](const Magnet& magnet) {
            const double apart = lattice_.squared_distance(center, magnet.center);
            if (apart <= magnet.range * magnet.range &&
                (best == nullptr || apart < nearest ||
                 (apart == nearest && magnet.id < best->id)) &&
                accept(magnet)) {
                best = &magnet;
                nearest = apart;
            }
        });
        return best;
    }

    struct Pickup {
        const Magnet* magnet;
        Offset nearest; ///< From the path's start to where it passes nearest.
    };

    /// The accepted magnet whose pickup range a straight path enters first.
    template <MagnetFilter Accept>
    [[nodiscard]] std::optional<Pickup> pickup_along(Point from, Offset path, Layers layers,
                                                     MagnetHint hint, Accept accept) const {
        std::optional<Pickup> best;
        double earliest = 0;
        for_each_near(Rect::at(from, {1, 1}).swept(path), layers, hint, [&](const Magnet& magnet) {
            const std::optional<Approach> pass = approach(magnet, from, path);
            if (pass &&
                (!best || pass->entry < earliest ||
                 (pass->entry == earliest && magnet.id < best->magnet->id)) &&
                accept(magnet)) {
                best = Pickup{&magnet, path.scaled(pass->nearest)};
                earliest = pass->entry;
            }
        });
        return best;
    }

    /// False only if no point of `area` is within any magnet's range.
    [[nodiscard]] bool may_reach(const Rect& area, MagnetHint hint) const {
        bool reaches = false;
        for_each_near(area, all_layers, hint, [&](const Magnet& magnet) {
            // One subpixel more is well past the rounding of `approach`.
            const Point nearest{std::clamp(magnet.center.x, area.x0 - 1, area.x1),
                                std::clamp(magnet.center.y, area.y0 - 1, area.y1)};
            reaches |=
                lattice_.squared_distance(nearest, magnet.center) <= magnet.range * magnet.range;
        });
        return reaches;
    }

    /// Those whose range's bounds overlap `area`, in no particular order.
    template <std::invocable<const Magnet&> Visit>
    void for_each_in(const Rect& area, Visit visit) const {
        for_each_near(area, all_layers, {}, visit);
    }

    /// In no particular order.
    template <std::invocable<const Magnet&> Visit> void for_each(Visit visit) const {
        index_.for_each([&](const IndexedBox& box) { visit(magnets_[box.id]); });
    }

private:
    template <std::invocable<const Magnet&> Visit>
    void for_each_near(const Rect& area, Layers layers, MagnetHint hint, Visit visit) const {
        const auto visit_if_near = [&](const Magnet& magnet) {
            if (magnet.id != 0 && (magnet.def.attracts & layers) != 0 &&
                magnet.bounds.overlaps(area)) {
                visit(magnet);
            }
        };
        constexpr std::size_t fewer_than_a_search_costs = 8;
        if (hint.slot < MagnetHint::any) {
            visit_if_near(magnets_.slots()[hint.slot]);
        } else if (hint.slot == MagnetHint::none) {
            return;
        } else if (magnets_.slots().size() <= fewer_than_a_search_costs) {
            for (const Magnet& magnet : magnets_.slots()) {
                visit_if_near(magnet);
            }
        } else {
            index_.visit(area, layers, [&](const IndexedBox& box) {
                visit(magnets_[box.id]);
                return true;
            });
        }
    }

    /// Fractions of a path.
    struct Approach {
        double entry;
        double nearest;
    };
    [[nodiscard]] std::optional<Approach> approach(const Magnet& magnet, Point from,
                                                   Offset path) const;
    [[nodiscard]] Magnet placed(std::uint64_t id, const MagnetDef& def, Point center) const;
    [[nodiscard]] Magnet scrolled(const Magnet& magnet, Offset by) const;
    void reserve(const Magnet& magnet, std::size_t count = 1);
    void insert(const Magnet& prepared);

    Lattice lattice_;
    SlotMap<Magnet> magnets_{"magnets", std::size_t{1} << 20U};
    BoxIndex index_;
    std::vector<std::uint64_t> changed_;   ///< Ids, and some may be stale.
    std::vector<std::uint8_t> is_changed_; ///< By slot.
};

} // namespace scree::detail
