#pragma once

// scree's structs as Dictionaries, whose keys are the names of their fields. A missing key has its
// default, and an unknown one is an error.

#include "convert.hpp"

#include <tuple>

namespace scree::godot {

template <class Struct, class Value> struct Field {
    Field(const char* literal, Value Struct::*member_pointer)
        : text(literal), name(literal), member(member_pointer) {}

    /// False if the key is missing or null.
    bool read_from(const Variant& dictionary, Struct& into) const {
        const Variant value = dictionary.get(Variant(name));
        if (value.type() == GDEXTENSION_VARIANT_TYPE_NIL) {
            return false;
        }
        try {
            into.*member = read<Value>(value);
        } catch (const std::invalid_argument& error) {
            throw std::invalid_argument(std::string(text) + ": " + error.what());
        }
        return true;
    }

    const char* text;
    Name name;
    Value Struct::*member;
};

struct TileFields {
    Tile::Shape shape = Tile::Shape::empty;
    std::uint8_t tag = 0;
    float left_height = 0;
    float right_height = 0;
};

#define SCREE_FIELD(name) Field(#name, &Struct::name)
#define SCREE_STRUCT(Type, ...)                                                                    \
    inline const auto& fields_of(const Type&) {                                                    \
        using Struct = Type;                                                                       \
        static const std::tuple fields{__VA_ARGS__};                                               \
        return fields;                                                                             \
    }

// clang-format off
#define F SCREE_FIELD
SCREE_STRUCT(TileFields, F(shape), F(tag), F(left_height), F(right_height))
SCREE_STRUCT(WorldDef, F(gravity), F(isa), F(threads))
SCREE_STRUCT(MaterialDef, F(blocks), F(affects), F(friction), F(bounce), F(surface_speed),
    F(density), F(drag), F(flow), F(destroys))
SCREE_STRUCT(ItemKindDef, F(size), F(gravity_scale), F(max_fall_speed), F(bounce), F(friction),
    F(drag), F(lifetime), F(pickup_delay), F(layers), F(hits), F(pierce), F(on_terrain), F(density),
    F(acceleration), F(max_speed), F(turn_rate), F(homing_range), F(bounces_off_bodies),
    F(rehit_after), F(collides_with), F(ghost))
SCREE_STRUCT(ItemDef, F(center), F(velocity), F(kind), F(user_data))
SCREE_STRUCT(BlastOptions, F(layers), F(in_sight))
SCREE_STRUCT(MagnetDef, F(center), F(pull_range), F(pickup_range), F(speed), F(release_range),
    F(attracts), F(collects))
SCREE_STRUCT(BodyDef, F(box), F(type), F(layers), F(collides_with), F(user_data), F(footing),
    F(swept))
SCREE_STRUCT(MoveOptions, F(method), F(response), F(floor_snap), F(step_up), F(corner_nudge),
    F(drop_through), F(ignore_one_way), F(pushes), F(max_slope))
SCREE_STRUCT(Filter, F(layers), F(ignore), F(tiles), F(one_way), F(sensors), F(own_layers))
SCREE_STRUCT(CastHit, F(fraction), F(normal), F(point), F(body), F(cell))
SCREE_STRUCT(AgentKindDef, F(size), F(footing), F(speed), F(acceleration), F(layers),
    F(collides_with), F(crowds_with), F(ghost), F(mass), F(stop_range), F(gravity_scale),
    F(max_fall_speed), F(density), F(step_up), F(jump_speed), F(turns_at_ledges))
SCREE_STRUCT(AgentDef, F(center), F(velocity), F(kind), F(goal), F(heading), F(user_data))
SCREE_STRUCT(GoalDef, F(center), F(path_range))
#undef F
// clang-format on

template <class Struct>
concept HasFields = requires(Struct value) {
    fields_of(value);
};

template <HasFields Struct> struct Convert<Struct> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_DICTIONARY;

    static Struct read(const Variant& dictionary) {
        (void)dictionary.inside(type);
        Struct value;
        std::size_t unread = dictionary.size();
        const auto read_all = [&](const auto&... field) {
            ((unread -= unread > 0 && field.read_from(dictionary, value) ? 1U : 0U), ...);
        };
        std::apply(read_all, fields_of(value));
        if (unread > 0) {
            throw std::invalid_argument("a definition has a field that is unknown, or null");
        }
        return value;
    }
    static Variant write(const Struct& value) {
        Dictionary dictionary;
        const auto write_all = [&](const auto&... field) {
            (put(dictionary, field.name, value.*field.member), ...);
        };
        std::apply(write_all, fields_of(value));
        return dictionary;
    }
};

template <> struct Convert<Tile> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_DICTIONARY;

    static Tile read(const Variant& dictionary) {
        const auto fields = godot::read<TileFields>(dictionary);
        return untagged(fields).with_tag(fields.tag);
    }
    static Variant write(Tile tile) {
        return godot::write(
            TileFields{tile.shape(), tile.tag(), tile.left_height(), tile.right_height()});
    }

private:
    static Tile untagged(const TileFields& fields) {
        switch (fields.shape) {
        case Tile::Shape::empty:
            return {};
        case Tile::Shape::solid:
            return Tile::solid();
        case Tile::Shape::floor:
            return Tile::floor(fields.left_height, fields.right_height);
        case Tile::Shape::ceiling:
            return Tile::ceiling(fields.left_height, fields.right_height);
        case Tile::Shape::one_way:
            return Tile::one_way();
        case Tile::Shape::one_way_bottom:
            return Tile::one_way(Side::bottom);
        case Tile::Shape::one_way_left:
            return Tile::one_way(Side::left);
        case Tile::Shape::one_way_right:
            return Tile::one_way(Side::right);
        }
        throw std::invalid_argument("a tile's shape is unknown");
    }
};

} // namespace scree::godot
