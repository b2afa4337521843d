#include "items/rules/kinds.hpp"

#include <algorithm>
#include <span>

namespace scree::detail {
namespace {

constexpr std::size_t max_added_kinds = 0xFFFF;
constexpr std::size_t saved_kind_size = 40;

/// Passes the saved fields, in order, to a ByteWriter or a ByteReader.
template <class Stream, class Def> void transfer_kind(Stream& stream, Def& def) {
    stream(def.size, def.gravity_scale, def.max_fall_speed, def.bounce, def.friction, def.drag,
           def.lifetime, def.pickup_delay, def.layers);
}

/// Those that format 1 lacks.
template <class Stream, class Def> void transfer_later_fields(Stream& stream, Def& def) {
    stream(def.hits, def.pierce, def.on_terrain, def.density);
}

/// Those that formats before 5 lack.
template <class Stream, class Def> void transfer_shot_fields(Stream& stream, Def& def) {
    stream(def.acceleration, def.max_speed, def.turn_rate, def.homing_range);
    stream.flag(def.bounces_off_bodies);
    stream(def.rehit_after, def.collides_with);
    stream.flag(def.ghost);
}

} // namespace

Kinds::Kinds(const Lattice& lattice, Vec2 gravity) : lattice_(&lattice), gravity_(gravity) {
    // On a map of very small tiles, the default size would be past the limit.
    const auto within_limit = [](float size, const Axis& axis) {
        return std::min(size, static_cast<float>(Kind::max_side_in_tiles * axis.tile_length()));
    };
    ItemKindDef def;
    def.size = {within_limit(def.size.x, lattice.x), within_limit(def.size.y, lattice.y)};
    add(make(def));
}

void Kinds::set_gravity(Vec2 gravity) {
    gravity_ = gravity;
    for (Kind& kind : kinds_) {
        kind.set_gravity(gravity);
    }
}

Status Kinds::check_add(const ItemKindDef& def) const {
    SCREE_TRY(check_kind(def, *lattice_));
    return size() <= max_added_kinds
               ? Status{}
               : Status::failure("the world has reached its limit of 65535 item kinds");
}

KindIndex Kinds::add(const Kind& kind) {
    kinds_.push_back(kind);
    hit_layers_ |= kind.def.hits;
    largest_size_ = {std::max(largest_size_.x, kind.size.x),
                     std::max(largest_size_.y, kind.size.y)};
    return static_cast<KindIndex>(kinds_.size() - 1);
}

void Kinds::save(ByteWriter& out) const {
    out.count(kinds_.size() - 1);
    for (const Kind& kind : std::span(kinds_).subspan(1)) {
        transfer_kind(out, kind.def);
        transfer_later_fields(out, kind.def);
        transfer_shot_fields(out, kind.def);
    }
}

Status Kinds::load(ByteReader& in) {
    for (std::uint32_t left = in.count(saved_kind_size, max_added_kinds); left > 0; --left) {
        ItemKindDef def;
        transfer_kind(in, def);
        if (in.version() >= 2) {
            transfer_later_fields(in, def);
        }
        if (in.version() >= 5) {
            transfer_shot_fields(in, def);
        }
        SCREE_TRY(check_add(def));
        add(make(def));
    }
    return in.status();
}

} // namespace scree::detail
