#pragma once

#include "base/byte_reader.hpp"
#include "base/snapshot_stream.hpp"
#include "items/rules/kind.hpp"

#include <vector>

namespace scree::detail {

/// A world's kinds. The first is the default one, which a default-made ItemKindId names.
class Kinds {
public:
    Kinds(const Lattice& lattice, Vec2 gravity);

    [[nodiscard]] Vec2 gravity() const { return gravity_; }
    void set_gravity(Vec2 gravity);
    [[nodiscard]] std::size_t size() const { return kinds_.size(); }
    [[nodiscard]] const Kind& operator[](KindIndex index) const { return kinds_[index]; }

    /// That any of them hits.
    [[nodiscard]] Layers hit_layers() const { return hit_layers_; }

    /// Bounds that hold the center of any item that overlaps `area`.
    [[nodiscard]] Rect centers_near(const Rect& area) const {
        return area.grown(largest_size_.x / 2 + 1, largest_size_.y / 2 + 1);
    }

    /// The same for its top-left corner.
    [[nodiscard]] Rect corners_near(const Rect& area) const {
        return area.swept({-largest_size_.x, -largest_size_.y});
    }

    Status check_add(const ItemKindDef& def) const;
    [[nodiscard]] Kind make(const ItemKindDef& def) const { return {def, gravity_, *lattice_}; }
    KindIndex add(const Kind& kind);

    void save(ByteWriter& out) const;

    /// Into one that has only the default kind.
    Status load(ByteReader& in);

    void transfer(SnapshotStream& stream) { stream(gravity_, kinds_, largest_size_, hit_layers_); }

private:
    const Lattice* lattice_;
    Vec2 gravity_;
    std::vector<Kind> kinds_;
    Point largest_size_{};
    Layers hit_layers_ = 0;
};

} // namespace scree::detail
