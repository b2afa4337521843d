#pragma once

#include "base/thread_pool.hpp"
#include "items/step/target_marks.hpp"
#include "items/step/targets.hpp"
#include "items/store/item_store.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace scree::detail {

/// Chooses how the shots of a step find their targets. A few shots search the agents' own grid and
/// the bodies' indexes. Many repay a copy of just their targets, in cells that suit them.
class TargetGrids {
public:
    explicit TargetGrids(const CollisionWorld& world) : world_(&world) {}

    /// After the bodies have made their moves.
    void begin_step(const ItemStore& store);

    /// For the shots that now fly.
    void prepare(const ItemStore& store, ThreadPool& pool);
    /// For a kind that flew then.
    [[nodiscard]] const Targets& prepared(Layers hits) const;

    /// With no copy.
    [[nodiscard]] Targets in_place(Layers hits) const;

private:
    /// What a copy holds.
    struct Stamp {
        Layers layers = 0;
        bool has_agents = false;
        bool has_marks = false;
        std::uint64_t actors = 0; ///< The version of their index, like the next.
        std::uint64_t sensors = 0;
        std::uint64_t step = 0; ///< Zero if none can have moved, so that it lasts.

        friend constexpr bool operator==(const Stamp&, const Stamp&) = default;
    };

    /// A search looks further by the longest move in a grid, so the fast have grids of their own.
    class Copy {
    public:
        explicit Copy(const Lattice& lattice);
        /// None of them has moved further than `longest`.
        void update(const CollisionWorld& world, const Stamp& stamp, std::int32_t longest,
                    ThreadPool& pool);
        void add_to(Targets& targets) const;

    private:
        enum Column : std::uint8_t { start_x = BoxGrid::first_added, start_y, corners, columns };

        struct SpeedClass {
            explicit SpeedClass(GridGrain grain) : grid(Column::columns + 1, grain) {}

            BoxGrid grid; ///< One more column makes its sort faster.
            TargetGrid sorted{};
        };

        /// These two fill the first class.
        void copy_bodies(const CollisionWorld& world, Layers layers);
        void copy_agents(const BoxGrid& agents, Layers layers);
        /// Takes the fast out of it.
        void take_fast();
        static void make_hole(BoxGrid& grid, std::size_t index);
        void fill_faster(BoxGrid& grid, std::int64_t above, std::int64_t up_to);

        Stamp stamp_;
        std::int32_t tile_;
        std::array<SpeedClass, Targets::most_grids - 1> classes_;
        TargetMarks marks_;
        std::vector<Target> fast_; ///< Scratch.
    };

    /// The shots with the same `hits`.
    struct Demand {
        Layers layers;
        double shots;
        double homing;
        Targets targets;
    };

    /// Kinds whose `hits` differ only outside these share their targets.
    [[nodiscard]] Layers used_layers() const;

    const CollisionWorld* world_;
    std::uint64_t step_ = 0;
    TargetGrid agents_{};
    std::vector<std::int32_t> agent_corners_;
    std::vector<Demand> demands_; ///< Sorted by layers.
    std::vector<std::unique_ptr<Copy>> copies_;
};

} // namespace scree::detail
