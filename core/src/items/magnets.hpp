#pragma once

#include "items/kind.hpp"
#include "items/paged.hpp"
#include "terrain/box_index.hpp"
#include "terrain/registry.hpp"

#include <scree/items.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <vector>

namespace scree::detail {

struct Magnet {
    std::uint64_t id = 0;
    MagnetDef def;
    Point center{};
    double range = 0; ///< Within which a free item is taken: by the pull or by the pickup.
    Rect bounds{};    ///< Of that range.
    PageStack chasers;
    Point last_target{}; ///< Of the last chase, to retrace it for drawing.
    float last_travel = 0;
    bool unchecked = false; ///< Sleepers may be in its range.
};

/// What is known, without a search, of the magnets whose range meets an area.
struct MagnetHint {
    static constexpr std::uint32_t none = nowhere;
    static constexpr std::uint32_t any = nowhere - 1;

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
    static constexpr unsigned slot_bits = 20;

    explicit Magnets(const Lattice& lattice) : lattice_(lattice) {}

    /// Checks `def`, and puts it on the lattice.
    [[nodiscard]] Magnet shape(const MagnetDef& def) const;

    /// After this, `add` or `replace` with that magnet cannot fail. Zero is a new magnet's id.
    void reserve(std::uint64_t id, const Magnet& shaped);
    Magnet& add(const Magnet& shaped);
    void replace(Magnet& magnet, const Magnet& shaped);
    void erase(const Magnet& magnet);

    /// Has the next step look for sleepers in its range.
    void uncheck(Magnet& magnet);

    /// Fills a slot that the registry has left for a saved magnet.
    void revive(std::uint64_t id, const Magnet& shaped);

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

    void prefetch_hinted(MagnetHint hint) const {
        if (hint.slot < MagnetHint::any) {
            prefetch(&registry.slots()[hint.slot].center);
        }
    }

    /// True only if no magnet pulls an item at `from`, or picks it up along `path`.
    [[nodiscard]] bool all_miss(Point from, Offset path, MagnetHint hint) const {
        if (hint.slot >= MagnetHint::any) {
            return hint.slot == MagnetHint::none;
        }
        const Magnet& only = registry.slots()[hint.slot];
        const double length = static_cast<double>(std::abs(path.x)) * lattice_.x.unit() +
                              static_cast<double>(std::abs(path.y)) * lattice_.y.unit();
        const double range = std::max(only.range, wide(only.def.pickup_range) + length);
        return lattice_.squared_distance(from, only.center) > range * range;
    }

    struct Crossing {
        const Magnet* magnet;
        Offset nearest; ///< From the path's start to where it passes nearest.
    };

    /// The accepted magnet whose pickup range a straight path enters first.
    template <MagnetFilter Accept>
    [[nodiscard]] std::optional<Crossing> crossing(Point from, Offset path, Layers layers,
                                                   MagnetHint hint, Accept accept) const {
        std::optional<Crossing> best;
        double earliest = 0;
        for_each_near(Rect::at(from, {1, 1}).swept(path), layers, hint, [&](const Magnet& magnet) {
            const std::optional<Approach> pass = approach(magnet, from, path);
            if (pass &&
                (!best || pass->entry < earliest ||
                 (pass->entry == earliest && magnet.id < best->magnet->id)) &&
                accept(magnet)) {
                best = Crossing{&magnet, path.scaled(pass->nearest)};
                earliest = pass->entry;
            }
        });
        return best;
    }

    /// In no particular order.
    template <std::invocable<const Magnet&> Visit> void for_each(Visit visit) const {
        index_.for_each([&](const IndexedBox& box) { visit(registry[box.id]); });
    }

    Registry<Magnet> registry{"magnets", std::size_t{1} << slot_bits};

    /// The ids of the unchecked magnets, and stale ones.
    std::vector<std::uint64_t> unchecked;

private:
    template <std::invocable<const Magnet&> Visit>
    void for_each_near(const Rect& area, Layers layers, MagnetHint hint, Visit visit) const {
        if (hint.slot == MagnetHint::any) {
            index_.visit(area, layers, [&](const IndexedBox& box) {
                visit(registry[box.id]);
                return true;
            });
        } else if (hint.slot != MagnetHint::none) {
            if (const Magnet& only = registry.slots()[hint.slot];
                only.id != 0 && (only.def.attracts & layers) != 0 && only.bounds.overlaps(area)) {
                visit(only);
            }
        }
    }

    /// Fractions of a path.
    struct Approach {
        double entry;
        double nearest;
    };
    [[nodiscard]] std::optional<Approach> approach(const Magnet& magnet, Point from,
                                                   Offset path) const;
    void assign(Magnet& magnet, const Magnet& shaped);

    Lattice lattice_;
    BoxIndex index_;
};

} // namespace scree::detail
