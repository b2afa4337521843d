#pragma once

#include <scree/levels.hpp>

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

/// The names and properties by which people mark collision in their editors.
namespace scree::levels {

/// Whether the whole name, as a keyword, is one of these.
[[nodiscard]] bool is_named(std::string_view name, std::initializer_list<std::string_view> words);

/// Whether one word of the name is among `words`, which have spaces between them, and `*` at an end
/// for any letters. "SolidTiles2" has the words "solid" and "tiles".
[[nodiscard]] bool has_word(std::string_view name, std::string_view words);

[[nodiscard]] bool is_one_word(std::string_view name);

/// What a name calls the thing that bears it. Among its words, the later in this list wins.
enum class Naming {
    nothing,
    ground,    ///< Solid in a side view, but the floor of a top-down map.
    terrain,   ///< Walls or platforms, which may be just their picture.
    collision, ///< Collision in so many words.
    scenery,   ///< Art.
    backdrop,  ///< Art that lies behind or before the player.
    gameplay,  ///< Something that the game handles itself: water, triggers, lifts.
    passable,  ///< No collision, in so many words.
};

[[nodiscard]] inline bool is_art(Naming naming) {
    return naming == Naming::scenery || naming == Naming::backdrop;
}

/// Whether a word of the name is one for collision, whatever the others make of it.
[[nodiscard]] bool mentions_collision(std::string_view name);

/// The same for any word of something solid or one-way.
[[nodiscard]] bool mentions_solid(std::string_view name);

/// Whether it is the name of something to swim in, climb or be hurt by, or says "no collision".
[[nodiscard]] bool is_passable(std::string_view name);

/// Whether it is named as that, as art, as gameplay or as a gap.
[[nodiscard]] bool may_not_be_solid(std::string_view name);

/// A name cannot give a slope its shape.
inline constexpr std::string_view slope_words = "*slope* ramp*";

/// The first that passes `test` of a name, the true properties' names and a property such as
/// `type`. Empty if none does.
[[nodiscard]] std::string_view find_label(std::string_view name, const Properties& properties,
                                          bool (*test)(std::string_view));

/// Whether the whole name is that of something solid, as an object's class or an IntGrid value.
[[nodiscard]] bool is_solid_thing(std::string_view name);

/// `outer` is the naming of what comes before the name, such as a layer's group.
[[nodiscard]] Naming naming_of(std::string_view name, Naming outer = Naming::nothing);

/// What a property such as `solid`, `collides` or `nocollide` says, if there is one.
[[nodiscard]] std::optional<bool> solidity(const Properties& properties);

[[nodiscard]] bool is_one_way(std::string_view name, const Properties& properties = {});

/// Whether the property of that name is there, and true.
[[nodiscard]] bool has_flag(const Properties& properties, std::string_view name);

} // namespace scree::levels
