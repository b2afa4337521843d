// Bulk calls on the items or the agents of one kind. They skip the ids of any other.

#include "native.hpp"

#include <variant>

namespace scree::godot {
namespace {

using AnyKind = std::variant<ItemKindId, AgentKindId>;
using Bits = std::span<const std::uint64_t>;
using Vectors = std::span<const Vec2>;

} // namespace

/// A kind of agent is given as its negative. No node has the default kinds, which are 0.
template <> struct Convert<AnyKind> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_INT;
    static AnyKind read(const Variant& variant) {
        const auto number = static_cast<std::uint32_t>(godot::read<std::int32_t>(variant));
        return number >> 31U == 0 ? AnyKind(ItemKindId::from_bits(number))
                                  : AnyKind(AgentKindId::from_bits(0 - number));
    }
};

namespace {

std::optional<ItemDef> find(const World& world, ItemKindId kind, std::uint64_t id) {
    const std::optional<ItemState> item = world.item(ItemId::from_bits(id));
    if (!item || item->kind != kind) {
        return {};
    }
    return ItemDef{item->center, item->velocity, kind, item->user_data};
}

std::optional<AgentDef> find(const World& world, AgentKindId kind, std::uint64_t id) {
    const std::optional<AgentState> it = world.agent(BodyId::from_bits(id));
    if (!it || it->kind != kind) {
        return {};
    }
    return AgentDef{it->center, it->velocity, kind, it->goal, it->heading, it->user_data};
}

ItemId id_of(ItemKindId, std::uint64_t id) {
    return ItemId::from_bits(id);
}
BodyId id_of(AgentKindId, std::uint64_t id) {
    return BodyId::from_bits(id);
}

void replace(World& world, std::uint64_t id, const ItemDef& def) {
    world.set_item(ItemId::from_bits(id), def);
}
void replace(World& world, std::uint64_t id, const AgentDef& def) {
    world.set_agent(BodyId::from_bits(id), def);
}

/// Calls `visit(row, def)` for each of `ids` that is of that kind.
void for_each_own(World& world, AnyKind any, Bits ids, auto visit) {
    const auto visit_all = [&](auto kind) {
        for (std::size_t row = 0; row < ids.size(); ++row) {
            if (auto def = find(world, kind, ids[row])) {
                visit(row, *def);
            }
        }
    };
    std::visit(visit_all, any);
}

/// They are sorted, because the order of reading differs between machines.
template <class Kind> std::vector<std::uint64_t> ids_of_kind(const World& world, Kind kind) {
    using Id = decltype(id_of(kind, 0));
    std::vector<Id> ids;
    std::vector<Kind> kinds;
    const auto read_all = [&] {
        if constexpr (std::same_as<Id, ItemId>) {
            return world.read_items(world.extent(), {.kinds = kinds, .ids = ids});
        } else {
            const Layers layers = world.agent_kind(kind).value().layers;
            return world.read_bodies(world.extent(), {.ids = ids, .kinds = kinds}, 1,
                                     {.layers = layers});
        }
    };
    ids.resize(read_all());
    kinds.resize(ids.size());
    read_all();
    std::vector<std::uint64_t> own;
    for (std::size_t row = 0; row < ids.size(); ++row) {
        if (kinds[row] == kind) {
            own.push_back(ids[row].bits());
        }
    }
    std::ranges::sort(own);
    return own;
}

std::vector<std::uint64_t> ids_of(World& world, AnyKind any) {
    return std::visit([&](auto kind) { return ids_of_kind(world, kind); }, any);
}

/// Kinds are never removed, so one with that definition is used again unless it is `taken`.
template <class Def, class Kind>
Kind claim(World& world, const Def& def, std::span<const std::int32_t> taken,
           std::optional<Def> (World::*get)(Kind) const, Kind (World::*add)(const Def&)) {
    std::vector<bool> is_taken;
    for (const std::int32_t number : taken) {
        const auto index = static_cast<std::uint16_t>(number);
        is_taken.resize(std::max(is_taken.size(), index + std::size_t{1}));
        is_taken[index] = true;
    }
    for (std::uint32_t number = 1;; ++number) {
        if (number < is_taken.size() && is_taken[number]) {
            continue;
        }
        const Kind kind = Kind::from_bits(number);
        const std::optional<Def> existing = (world.*get)(kind);
        if (!existing) {
            return (world.*add)(def);
        }
        if (*existing == def) {
            return kind;
        }
    }
}

/// A column of a bulk call has a value for each row, or one for all, or none for the default.
template <class Value> class Column {
public:
    Column(const char* name, std::span<const Value> values, std::size_t rows) : values_(values) {
        if (values.size() > 1 && values.size() != rows) {
            throw std::invalid_argument("the array of " + std::string(name) + " has " +
                                        std::to_string(values.size()) + " values, but needs " +
                                        std::to_string(rows) + ", or one for all");
        }
    }
    Value operator[](std::size_t row) const {
        return values_.empty() ? Value{} : values_[std::min(row, values_.size() - 1)];
    }

private:
    std::span<const Value> values_;
};

/// `def` with each center, velocity and user data.
template <class Def>
std::vector<Def> spread(const Def& def, Vectors centers, Vectors velocities, Bits user_data) {
    const Column velocity("velocities", velocities, centers.size());
    const Column data("user data", user_data, centers.size());
    std::vector<Def> defs(centers.size(), def);
    for (std::size_t row = 0; row < defs.size(); ++row) {
        defs[row].center = centers[row];
        defs[row].velocity = velocity[row];
        defs[row].user_data = data[row];
    }
    return defs;
}

/// Points that fill an area evenly at any count: the R2 sequence, which starts at the center.
std::vector<Vec2> scatter(Native&, Box area, std::uint32_t count) {
    if (count > 1U << 24U) {
        throw std::invalid_argument("start_count is over 2^24");
    }
    const auto share = [](std::uint32_t index, std::uint32_t step) {
        return static_cast<float>((index * step + (1U << 31U)) >> 8U) * 0x1p-24F;
    };
    std::vector<Vec2> points(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        points[index] = area.position + Vec2{area.size.x * share(index, 3242174889U),
                                             area.size.y * share(index, 2447445414U)};
    }
    return points;
}

/// Makes one of World's calls that take ids and a vector for each.
template <class Kind, class Id>
auto with_vectors(const char* name, void (World::*call)(std::span<const Id>, Vectors)) {
    return [=](World& world, Kind kind, Bits ids, Vectors vectors) {
        const Column vector(name, vectors, ids.size());
        std::vector<Id> own;
        std::vector<Vec2> values;
        for_each_own(world, kind, ids, [&](std::size_t row, const auto&) {
            own.push_back(Id::from_bits(ids[row]));
            values.push_back(vector[row]);
        });
        (world.*call)(own, values);
    };
}

/// A row that is not of that kind gets `missing`.
template <class Value> auto reader(Value missing, auto value_of) {
    return [=](World& world, AnyKind kind, Bits ids) {
        std::vector<Value> values(ids.size(), missing);
        for_each_own(world, kind, ids,
                     [&](std::size_t row, const auto& def) { values[row] = value_of(def); });
        return values;
    };
}

std::vector<Vec2> remove_many(World& world, AnyKind kind, Bits ids) {
    std::vector<Vec2> centers;
    for_each_own(world, kind, ids, [&](std::size_t row, const auto& def) {
        centers.push_back(def.center);
        world.remove(id_of(def.kind, ids[row]));
    });
    return centers;
}

/// Takes from their user data, and gives the centers of those that it removed.
std::vector<Vec2> damage(World& world, AgentKindId kind, Bits ids, std::int32_t amount) {
    std::vector<Vec2> centers;
    for_each_own(world, kind, ids, [&](std::size_t row, const auto& def) {
        const BodyId id = BodyId::from_bits(ids[row]);
        if (static_cast<std::int64_t>(def.user_data) > amount) {
            world.set_body_user_data(id, def.user_data - static_cast<std::uint64_t>(amount));
        } else {
            centers.push_back(def.center);
            world.remove(id);
        }
    });
    return centers;
}

void edit(World& world, AnyKind kind, Bits ids, auto change) {
    for_each_own(world, kind, ids, [&](std::size_t row, auto def) {
        change(def);
        replace(world, ids[row], def);
    });
}

void add_spawning(Methods& methods) {
    using Taken = std::span<const std::int32_t>;
    methods.add("claim_item_kind", [](World& world, const ItemKindDef& def, Taken taken) {
        return claim(world, def, taken, &World::item_kind, &World::add_item_kind);
    });
    methods.add("claim_agent_kind", [](World& world, const AgentKindDef& def, Taken taken) {
        return claim(world, def, taken, &World::agent_kind, &World::add_agent_kind);
    });
    methods.add("spawn_item", [](World& world, ItemKindId kind, Vec2 center, Vec2 velocity,
                                 std::uint64_t user_data) {
        return world.add_item({center, velocity, kind, user_data});
    });
    methods.add("spawn_items", [](World& world, ItemKindId kind, Vectors centers,
                                  Vectors velocities, Bits user_data) {
        std::vector<ItemId> ids(centers.size());
        world.add_items(spread(ItemDef{.kind = kind}, centers, velocities, user_data), ids);
        return ids;
    });
    methods.add("spawn_agents", [](World& world, const AgentDef& def, Vectors centers,
                                   Vectors velocities, Bits user_data) {
        std::vector<BodyId> ids(centers.size());
        world.add_agents(spread(def, centers, velocities, user_data), ids);
        return ids;
    });
    methods.add("scatter", scatter);
    methods.add("remove_many", remove_many);
    methods.add("damage", damage);
}

void add_editing(Methods& methods) {
    methods.add("change_kind", [](World& world, AnyKind kind, std::uint32_t other) {
        edit(world, kind, ids_of(world, kind),
             [&](auto& def) { def.kind = decltype(def.kind)::from_bits(other); });
    });
    methods.add("change_goal",
                [](World& world, AgentKindId kind, Bits ids, GoalId goal, Vec2 heading) {
                    for (const std::uint64_t id : ids) {
                        if (std::optional<AgentDef> def = find(world, kind, id)) {
                            def->goal = goal;
                            def->heading = heading;
                            replace(world, id, *def);
                        }
                    }
                });
    methods.add("replace_goal", [](World& world, AgentKindId kind, GoalId old, GoalId goal) {
        for (const std::uint64_t id : ids_of_kind(world, kind)) {
            if (std::optional<AgentDef> def = find(world, kind, id); def && def->goal == old) {
                def->goal = goal;
                replace(world, id, *def);
            }
        }
    });
    methods.add("place",
                [](World& world, AnyKind kind, std::uint64_t id, Vec2 center, Vec2 velocity) {
                    edit(world, kind, {&id, 1}, [&](auto& def) {
                        def.center = center;
                        def.velocity = velocity;
                    });
                });
    methods.add("set_velocities",
                with_vectors<ItemKindId>("velocities", &World::set_item_velocities));
    methods.add("push", with_vectors<AgentKindId>("velocities", &World::push_agents));
    methods.add("steer", with_vectors<AgentKindId>("headings", &World::steer_agents));
}

} // namespace

void add_kinds(Methods& methods) {
    add_spawning(methods);
    add_editing(methods);
    methods.add("ids_of", ids_of);
    methods.add("has", [](World& world, AnyKind any, std::uint64_t id) {
        return std::visit([&](auto kind) { return find(world, kind, id).has_value(); }, any);
    });
    methods.add("centers_of",
                reader(Vec2{forever, forever}, [](const auto& def) { return def.center; }));
    methods.add("velocities_of", reader(Vec2{}, [](const auto& def) { return def.velocity; }));
    methods.add("user_data_of", [](World& world, AnyKind any, std::uint64_t id) {
        return std::visit([&](auto kind) { return find(world, kind, id).value().user_data; }, any);
    });
    methods.add("set_user_data",
                [](World& world, AnyKind kind, std::uint64_t id, std::uint64_t value) {
                    return std::holds_alternative<ItemKindId>(kind)
                               ? world.set_item_user_data(ItemId::from_bits(id), value)
                               : world.set_body_user_data(BodyId::from_bits(id), value);
                });
}

} // namespace scree::godot
