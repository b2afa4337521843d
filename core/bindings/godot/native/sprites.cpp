// Fills the MultiMesh of every kind from one read of the world.

#include "native.hpp"

#include <cmath>

namespace scree::godot {
namespace {

enum class Facing { fixed, flip, rotate };

/// One row of a MultiMesh's buffer: the two rows of a 2D transform.
using Instance = std::array<float, 8>;

/// It is written in place: a copy through the stack would stall on store forwarding.
void place(Instance& instance, Vec2 center, Vec2 x_axis, Vec2 y_axis) {
    instance[0] = x_axis.x;
    instance[1] = y_axis.x;
    instance[2] = 0;
    instance[3] = center.x;
    instance[4] = x_axis.y;
    instance[5] = y_axis.y;
    instance[6] = 0;
    instance[7] = center.y;
}

void place(Instance& instance, Vec2 center, Facing facing, const Vec2& velocity) {
    const float speed =
        facing == Facing::rotate ? std::sqrt(velocity.x * velocity.x + velocity.y * velocity.y) : 0;
    if (speed > 0) {
        const Vec2 ahead = velocity / speed;
        place(instance, center, ahead, {-ahead.y, ahead.x});
    } else {
        place(instance, center, {facing == Facing::flip && velocity.x < 0 ? -1.0F : 1.0F, 0},
              {0, 1});
    }
}

/// The sprites of one kind. Godot takes only a whole buffer, so that is kept near the count.
class Batch {
public:
    /// `parts` has the kind, its Facing, its MultiMesh, and the PackedFloat32Array for that.
    explicit Batch(const Array& parts) {
        if (parts.size() != 4) {
            throw std::invalid_argument("a batch of sprites needs four parts");
        }
        kind_ = read<std::uint16_t>(parts[0]);
        facing_ = read<Facing>(parts[1]);
        multimesh_ = parts[2];
        buffer_ = parts[3];
        reserve(buffer_.size() / std::tuple_size_v<Instance>);
    }

    [[nodiscard]] std::size_t kind() const { return kind_; }
    [[nodiscard]] Facing facing() const { return facing_; }

    void add(Vec2 center, const Vec2& velocity) {
        if (next_ == end_) [[unlikely]] {
            reserve(room_for(count()));
        }
        place(*next_++, center, facing_, velocity);
    }

    void submit() {
        const std::size_t shown = count();
        if (room_for(room_for(room_for(shown))) < capacity()) {
            reserve(room_for(shown));
        }
        const Variant allocated = multimesh_.call(SCREE_NAME("get_instance_count"));
        if (read<std::size_t>(allocated) != capacity()) {
            multimesh_.call(SCREE_NAME("set_visible_instance_count"), write(0));
            multimesh_.call(SCREE_NAME("set_instance_count"), write(capacity()));
        }
        if (shown > 0) {
            multimesh_.call(SCREE_NAME("set_buffer"), buffer_);
        }
        multimesh_.call(SCREE_NAME("set_visible_instance_count"), write(shown));
    }

private:
    static std::size_t room_for(std::size_t count) { return count + count / 8 + 64; }

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(next_ - first_); }
    [[nodiscard]] std::size_t capacity() const { return static_cast<std::size_t>(end_ - first_); }

    void reserve(std::size_t instances) {
        const std::size_t written = count();
        first_ = reinterpret_cast<Instance*>(
            resized<float>(buffer_, instances * std::tuple_size_v<Instance>).data());
        next_ = first_ + written;
        end_ = first_ + instances;
    }

    Instance* first_ = nullptr;
    Instance* next_ = nullptr;
    Instance* end_ = nullptr;
    Facing facing_ = Facing::fixed;
    std::size_t kind_ = 0;
    Variant multimesh_;
    Variant buffer_;
};

/// `read_into(centers, velocities, kinds)` returns how many there are.
template <class Kind>
void fill(std::span<const Array> parts, Scratch& scratch, std::vector<Kind>& kinds,
          auto read_into) {
    std::vector<Batch> batches(parts.begin(), parts.end());
    std::vector<Batch*> by_kind;
    bool needs_velocities = false;
    for (Batch& batch : batches) {
        by_kind.resize(std::max(by_kind.size(), batch.kind() + 1));
        by_kind[batch.kind()] = &batch;
        needs_velocities = needs_velocities || batch.facing() != Facing::fixed;
    }

    std::size_t count = 0;
    do {
        kinds.resize(count > kinds.size() ? count + count / 2 : kinds.size());
        scratch.centers.resize(std::max(scratch.centers.size(), kinds.size()));
        scratch.velocities.resize(scratch.centers.size());
        count =
            read_into(scratch.centers,
                      needs_velocities ? std::span(scratch.velocities) : std::span<Vec2>(), kinds);
    } while (count > kinds.size());

    for (std::size_t row = 0; row < count; ++row) {
        const std::size_t kind = kinds[row].bits();
        if (Batch* const batch = kind < by_kind.size() ? by_kind[kind] : nullptr) {
            batch->add(scratch.centers[row], scratch.velocities[row]);
        }
    }
    std::ranges::for_each(batches, &Batch::submit);
}

void fill_item_sprites(Native& native, Box area, float alpha, std::span<const Array> parts) {
    fill(parts, native.scratch, native.scratch.item_kinds,
         [&](std::span<Vec2> centers, std::span<Vec2> velocities, std::span<ItemKindId> kinds) {
             return native.world.read_items(area, {centers, velocities, kinds}, alpha);
         });
}

void fill_agent_sprites(Native& native, Box area, float alpha, std::span<const Array> parts) {
    fill(parts, native.scratch, native.scratch.agent_kinds,
         [&](std::span<Vec2> centers, std::span<Vec2> velocities, std::span<AgentKindId> kinds) {
             return native.world.read_bodies(
                 area, {.centers = centers, .velocities = velocities, .kinds = kinds}, alpha);
         });
}

} // namespace

void add_sprites(Methods& methods) {
    methods.add("fill_item_sprites", fill_item_sprites);
    methods.add("fill_agent_sprites", fill_agent_sprites);
}

} // namespace scree::godot
