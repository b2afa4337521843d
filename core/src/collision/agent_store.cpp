#include "collision/agent_store.hpp"

#include "base/hints.hpp"
#include "base/reserve.hpp"
#include "base/scatter.hpp"

#include <algorithm>
#include <mutex>

namespace scree::detail {

void AgentStore::reserve(std::size_t added, std::size_t moved, std::size_t slots) {
    grid_.reserve(grid_.size() + added + moved);
    slots = std::max(slots, size() + added);
    slots_.reserve(slots);
    if (slots > indexes_.size()) {
        const std::size_t room = std::max(slots, indexes_.size() * 9 / 8);
        lengthen(user_data_, room);
        lengthen(indexes_, room);
    }
}

std::uint32_t AgentStore::append(std::uint64_t id, Point corner, std::size_t kind) {
    const auto index = static_cast<std::uint32_t>(grid_.size());
    grid_.resize(index + 1);
    grid_.write(index, corner, kind, id);
    GridShape& shape = grid_.shapes()[kind];
    ++shape.count;
    layers_ |= shape.layers;
    indexes_[slot_of(id)] = index;
    return index;
}

std::uint32_t AgentStore::add(std::uint64_t id, Point corner, std::size_t kind) {
    slots_.take(slot_of(id));
    const std::uint32_t index = append(id, corner, kind);
    set_point(previous_x, index, corner);
    status_of(index) = 0;
    return index;
}

std::uint32_t AgentStore::filed_as(std::uint32_t index) const {
    const std::size_t number = index - grid_.sorted_size(); // A sorted one wraps around.
    return number < filed_.load(std::memory_order_relaxed) ? static_cast<std::uint32_t>(number)
                                                           : no_index;
}

void AgentStore::make_hole(std::uint32_t index) {
    if (const std::uint32_t stray = filed_as(index); stray != no_index) {
        strays_.erase(stray);
    }
    --grid_.shapes()[grid_.shape_index(index)].count;
    grid_.write(index, {hole_x, hole_x}, 0, 0);
    status_of(index) = 0;
}

std::uint32_t AgentStore::move(std::uint32_t index, Point corner, std::size_t kind) {
    const bool keeps_kind = kind == grid_.shape_index(index);
    if (keeps_kind && (index >= grid_.sorted_size() || corner == point(BoxGrid::x, index))) {
        set_point(BoxGrid::x, index, corner);
        if (const std::uint32_t stray = filed_as(index); stray != no_index) {
            strays_.move(stray, grid_.rect_of(index));
        }
        return index;
    }
    const std::uint32_t stray = append(grid_.id_of(index), corner, kind);
    for (std::size_t column = status; column < next_x; ++column) {
        grid_.column(column)[stray] = grid_.column(column)[index];
    }
    make_hole(index);
    return stray;
}

void AgentStore::erase(std::uint32_t index) {
    slots_.release(slot_of(grid_.id_of(index)));
    make_hole(index);
}

void AgentStore::tidy() {
    constexpr std::size_t few = 256;
    if (grid_.size() - grid_.sorted_size() > few + size() / 16 ||
        grid_.size() - size() > few + size() / 2) {
        ThreadPool this_thread;
        sort(next_x, this_thread);
    }
}

void AgentStore::forget_strays() {
    if (filed_.exchange(0, std::memory_order_relaxed) > 0) {
        strays_.clear();
    }
}

void AgentStore::index_slots() {
    scatter({grid_.column(BoxGrid::id_low), grid_.size()},
            [indexes = indexes_.data()](std::uint32_t index, std::uint32_t id) {
                indexes[slot_of(id)] = index;
            });
}

void AgentStore::sort(Column kept, ThreadPool& pool, bool weighs_piles) {
    forget_strays();
    grid_.sort(kept, *kernels_, pool, weighs_piles);
    index_slots();
    layers_ = every_box;
    for (const GridLevel& level : grid_.levels()) {
        layers_ |= level.layers;
    }
}

void AgentStore::scroll(Offset by) {
    for_each_by_slot([&](std::uint32_t index) {
        for (const std::size_t column : {std::size_t{BoxGrid::x}, std::size_t{previous_x}}) {
            set_point(column, index, Rect::at(point(column, index), {0, 0}).moved_far(by).corner());
        }
    });
    ThreadPool this_thread;
    sort(next_x, this_thread);
}

void AgentStore::transfer(SnapshotStream& stream) {
    const std::size_t slots = stream.kept(indexes_.size());
    lengthen(user_data_, slots);
    lengthen(indexes_, slots);
    grid_.transfer(stream, previous_x);
    slots_.transfer(stream, indexes_, user_data_);
    stream(layers_);
    if (stream.is_reading()) {
        forget_strays();
        std::copy_n(grid_.column(BoxGrid::x), grid_.size(), grid_.column(previous_x));
        std::copy_n(grid_.column(BoxGrid::y), grid_.size(), grid_.column(previous_y));
    }
}

SCREE_NOINLINE bool AgentStore::search_strays(const Rect& area, LayerMask layers,
                                              PredicateRef<std::uint32_t> visit) const {
    constexpr std::uint32_t most_scanned = 32;
    const auto first = static_cast<std::uint32_t>(grid_.sorted_size());
    const auto count = static_cast<std::uint32_t>(grid_.size() - first);
    if (count <= most_scanned) {
        return grid_.visit_range(first, first + count, area, layers, visit);
    }
    if (filed_.load(std::memory_order_acquire) < count) {
        const std::lock_guard lock(filing_);
        for (std::uint32_t stray = filed_.load(); stray < count; ++stray) {
            if (const std::uint32_t index = first + stray; grid_.id_of(index) != 0) {
                strays_.insert(stray, grid_.rect_of(index), grid_.shape_of(index).layers);
            }
            filed_.store(stray + 1, std::memory_order_release);
        }
    }
    return strays_.visit(area, layers, [&](const IndexedBox& box) {
        return visit(first + static_cast<std::uint32_t>(box.id));
    });
}

} // namespace scree::detail
