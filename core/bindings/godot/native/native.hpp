#pragma once

// ScreeNative, the class under the add-on's scripts, and how its methods are declared.

#include "definitions.hpp"

#include <functional>
#include <unordered_map>

namespace scree::godot {

/// What a TileMapLayer shows in a cell: 16 bits each of source, atlas x, atlas y and alternative.
using Look = std::int64_t;
/// By square of cells.
using Looks = std::unordered_map<Cell, std::vector<Look>>;

/// Columns that reads fill. They are kept so that a frame does not allocate.
struct Scratch {
    std::vector<Vec2> centers;
    std::vector<Vec2> velocities;
    std::vector<ItemKindId> item_kinds;
    std::vector<AgentKindId> agent_kinds;
    std::vector<BodyId> found = std::vector<BodyId>(64);
};

struct Native {
    World world{TileMap({{0, 0}, 1, 1}, {16, 16})};
    std::string error_prefix;
    std::vector<Snapshot> snapshots;
    std::vector<std::size_t> spare_snapshots;
    Looks looks;
    Scratch scratch;

    /// So that a method can take just its world.
    operator World&() { return world; }
};

struct Method {
    const char* name;
    Type result;
    std::vector<Type> parameters;
    std::function<Variant(Native&, const Variant* const* arguments)> call;
};

/// A method that throws logs the error, and gives its result's default. One with no result gives
/// whether it worked.
class Methods {
public:
    /// `function` is a lambda or a function whose first parameter is the Native or its World.
    template <class Function> void add(const char* name, Function function) {
        declare(name, function, static_cast<decltype(std::function(function))*>(nullptr));
    }
    template <class Result, class... Parameters>
    void add(const char* name, Result (World::*member)(Parameters...)) {
        add(name, [member](World& world, Parameters... all) { return (world.*member)(all...); });
    }
    template <class Result, class... Parameters>
    void add(const char* name, Result (World::*member)(Parameters...) const) {
        add(name, [member](World& world, Parameters... all) { return (world.*member)(all...); });
    }

    std::vector<Method> list;

private:
    template <class Function, class Result, class Self, class... Parameters>
    void declare(const char* name, Function function, std::function<Result(Self, Parameters...)>*) {
        using Given = std::conditional_t<std::is_void_v<Result>, bool, Result>;
        const auto call = [function](Native& native, const Variant* const* arguments) {
            return invoke<Result, std::remove_cvref_t<Parameters>...>(
                function, native, arguments, std::index_sequence_for<Parameters...>());
        };
        list.push_back({name,
                        Convert<Given>::type,
                        {Convert<std::remove_cvref_t<Parameters>>::type...},
                        call});
    }

    template <class Result, class... Parameters, class Function, std::size_t... Index>
    static Variant invoke(const Function& function, Native& native,
                          [[maybe_unused]] const Variant* const* arguments,
                          std::index_sequence<Index...>) {
        if constexpr (std::is_void_v<Result>) {
            function(native, read<Parameters>(*arguments[Index])...);
            return write(true);
        } else {
            return write(function(native, read<Parameters>(*arguments[Index])...));
        }
    }
};

// Each is in the file of that name.
void add_events(Methods& methods);
void add_kinds(Methods& methods);
void add_looks(Methods& methods);
void add_outlines(Methods& methods);
void add_sprites(Methods& methods);
void add_world_calls(Methods& methods);

} // namespace scree::godot
