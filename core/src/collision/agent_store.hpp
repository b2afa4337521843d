#pragma once

#include "base/mutex.hpp"
#include "base/numbers.hpp"
#include "base/slot_map.hpp"
#include "base/slot_pool.hpp"
#include "space/box_grid.hpp"
#include "space/box_index.hpp"

#include <atomic>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// The agents' arrays, which are also the grid that pushes, shots and queries search. An agent's
/// *index* in them lasts until the next change, and its shape is its kind.
///
/// An agent that is added between two sorts goes at the end, as a *stray*. So does one that is
/// moved from outside, which leaves a hole. Strays are filed in a BoxIndex once a search needs
/// that. Searches are safe side by side.
class AgentStore {
public:
    /// After the grid's own. The last two exist only once a step has had substeps.
    enum Column : std::uint8_t {
        status = BoxGrid::first_added,
        velocity_x,
        velocity_y,
        heading_x,
        heading_y,
        previous_x, ///< Its corner before the last step.
        previous_y,
        next_x,
        next_y
    };
    static constexpr std::size_t limit = std::size_t{1} << id_slot_bits;

    explicit AgentStore(const CrowdKernels& kernels) : kernels_(&kernels), grid_(next_x) {}

    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    /// At least every layer that some agent is on.
    [[nodiscard]] LayerMask layers() const { return size() > 0 ? layers_ : 0; }
    [[nodiscard]] BoxGrid& grid() { return grid_; }
    [[nodiscard]] const BoxGrid& grid() const { return grid_; }

    /// `no_index` for an id that is no agent's.
    [[nodiscard]] std::uint32_t index_of(std::uint64_t id) const {
        const std::uint32_t index =
            slot_of(id) < indexes_.size() ? indexes_[slot_of(id)] : no_index;
        return id != 0 && index < grid_.size() && grid_.id_of(index) == id ? index : no_index;
    }
    [[nodiscard]] bool contains(std::uint64_t id) const { return index_of(id) != no_index; }
    /// Calls `visit(index)` for each, in an order that follows from their ids.
    template <std::invocable<std::uint32_t> Visit> void for_each_by_slot(Visit visit) const {
        slots_.for_each_run([&](std::size_t first, std::size_t length) {
            for (std::size_t slot = first; slot < first + length; ++slot) {
                visit(indexes_[slot]);
            }
        });
    }

    // These four are for a column of x and the one that follows it.
    [[nodiscard]] Point point(std::size_t column, std::size_t index) const {
        return {grid_.column(column)[index], grid_.column(column + 1)[index]};
    }
    void set_point(std::size_t column, std::size_t index, Point value) {
        grid_.column(column)[index] = value.x;
        grid_.column(column + 1)[index] = value.y;
    }
    [[nodiscard]] Vec2 vector(Column column, std::size_t index) const {
        return std::bit_cast<Vec2>(point(column, index));
    }
    void set_vector(Column column, std::size_t index, Vec2 value) {
        set_point(column, index, std::bit_cast<Point>(value));
    }
    [[nodiscard]] std::int32_t& status_of(std::size_t index) { return grid_.column(status)[index]; }
    [[nodiscard]] std::int32_t status_of(std::size_t index) const {
        return grid_.column(status)[index];
    }
    [[nodiscard]] std::uint64_t user_data(std::uint64_t id) const {
        return user_data_[slot_of(id)];
    }
    /// For any id. It has no branch to guess.
    [[nodiscard]] std::uint64_t user_data_or_zero(std::uint64_t id) const {
        if (size() == 0) {
            return 0;
        }
        const std::size_t slot = std::min<std::size_t>(slot_of(id), indexes_.size() - 1);
        const std::size_t index = std::min<std::size_t>(indexes_[slot], grid_.size() - 1);
        return user_data_[slot] * (unsigned{grid_.id_of(index) == id} & unsigned{id != 0});
    }
    void set_user_data(std::uint64_t id, std::uint64_t value) { user_data_[slot_of(id)] = value; }

    /// After this, so many calls of `add` and `move` cannot fail. `slots` is for a load, whose ids
    /// may skip some.
    void reserve(std::size_t added, std::size_t moved = 0, std::size_t slots = 0);
    [[nodiscard]] std::uint64_t id_for(std::uint64_t serial) const {
        return serial << id_slot_bits | slots_.first_free();
    }
    // These two return its index.
    std::uint32_t add(std::uint64_t id, Point corner, std::size_t kind);
    std::uint32_t move(std::uint32_t index, Point corner, std::size_t kind);
    void erase(std::uint32_t index);
    /// Follows some of those three. It sorts if they have come to be many, and cannot fail.
    void tidy();

    /// Whether it has holes or strays.
    [[nodiscard]] bool is_edited() const {
        return grid_.size() != size() || grid_.size() != grid_.sorted_size();
    }
    /// As BoxGrid::sort.
    void sort(Column kept, ThreadPool& pool, bool weighs_piles = false);
    void scroll(Offset by);
    void transfer(SnapshotStream& stream);

    /// Calls `visit(index)` for each agent on those layers that overlaps `area`, until it returns
    /// false.
    template <std::predicate<std::uint32_t> Visit>
    bool visit(const Rect& area, LayerMask layers, Visit visit) const {
        return (layers & this->layers()) == 0 ||
               (grid_.visit(area, layers, visit) && visit_strays(area, layers, visit));
    }
    template <std::predicate<std::uint32_t> Visit>
    bool visit_strays(const Rect& area, LayerMask layers, Visit visit) const {
        return grid_.size() == grid_.sorted_size() ||
               search_strays(area, layers, PredicateRef<std::uint32_t>::to(visit));
    }

    /// Calls `meet(index, box)` for each agent within `margin` of one of `boxes`, or at least for
    /// those on `layers_of(box)`. Whichever are fewer look for the others.
    template <std::invocable<std::uint32_t, const IndexedBox&> Meet,
              std::invocable<const IndexedBox&> LayersOf>
    void for_each_near(const BoxIndex& boxes, std::int32_t margin, Meet meet,
                       LayersOf layers_of) const {
        if (boxes.size() <= size()) {
            boxes.for_each([&](const IndexedBox& box) {
                visit(box.rect.grown(margin, margin), layers_of(box), [&](std::uint32_t index) {
                    meet(index, box);
                    return true;
                });
            });
            return;
        }
        for_each_by_slot([&](std::uint32_t index) {
            boxes.visit(grid_.rect_of(index).grown(margin, margin), every_box,
                        [&](const IndexedBox& box) {
                            meet(index, box);
                            return true;
                        });
        });
    }

private:
    bool search_strays(const Rect& area, LayerMask layers, PredicateRef<std::uint32_t> visit) const;
    /// Its id in `strays_`, or `no_index` if it is not there.
    [[nodiscard]] std::uint32_t filed_as(std::uint32_t index) const;
    std::uint32_t append(std::uint64_t id, Point corner, std::size_t kind);
    void make_hole(std::uint32_t index);
    void forget_strays();
    void index_slots();

    const CrowdKernels* kernels_;
    BoxGrid grid_;
    SlotPool slots_;
    std::vector<std::uint32_t> indexes_; ///< By slot, like the next. One counts if the id is there.
    std::vector<std::uint64_t> user_data_;
    LayerMask layers_ = every_box;

    mutable BoxIndex strays_;
    mutable std::atomic<std::uint32_t> filed_ = 0; ///< So many of the strays.
    mutable Mutex filing_;
};

} // namespace scree::detail
