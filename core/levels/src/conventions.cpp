#include "conventions.hpp"

#include "text.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace scree::levels {
namespace {

constexpr std::string_view collision_words = "*collision* collid* colisi* kollision* solid solids";
constexpr std::string_view terrain_words =
    "wall walls terrain platform platforms obstacle obstacles";

/// A word has the first naming that lists it.
constexpr std::array<std::pair<Naming, std::string_view>, 7> vocabulary{{
    {Naming::passable, "nocolli* noncolli* nonsolid*"},
    {Naming::collision, collision_words},
    {Naming::terrain, terrain_words},
    {Naming::ground, "ground"},
    {Naming::scenery, "art color colour deco decor* detail* fake fore light lights prop props "
                      "shadow* tops visual*"},
    {Naming::backdrop, "above back backdrop background* behind bg far overlay parallax sky"},
    {Naming::gameplay, "camera coin coins enemies enemy ladder* lava location* moving path paths "
                       "pickup* spawn* trigger* water waypoint*"},
}};

constexpr std::string_view one_way_words =
    "oneway oneways onewayplat* isoneway* jumpthr* semisolid*";

/// In lower case. A word ends at anything but a letter, and where a capital starts the next.
std::vector<std::string> words_of(std::string_view name) {
    name = name.substr(0, 256); // No real name is longer.
    const auto is_within = [&](std::size_t index, char first, char last) {
        return index < name.size() && name[index] >= first && name[index] <= last;
    };
    std::vector<std::string> words(1);
    for (std::size_t index = 0; index < name.size(); ++index) {
        const std::string letter = is_within(index, '0', '9') ? "" : keyword(name.substr(index, 1));
        const bool starts_word = is_within(index, 'A', 'Z') &&
                                 (is_within(index - 1, 'a', 'z') || is_within(index + 1, 'a', 'z'));
        if ((letter.empty() || starts_word) && !words.back().empty()) {
            words.emplace_back();
        }
        words.back() += letter;
    }
    std::erase(words, "");
    return words;
}

bool is_among(std::string_view word, std::string_view words) {
    while (!words.empty()) {
        const std::string_view entry = words.substr(0, words.find(' '));
        words.remove_prefix(std::min(entry.size() + 1, words.size()));
        if (entry.starts_with('*') ? word.find(entry.substr(1, entry.size() - 2)) != word.npos
            : entry.ends_with('*') ? word.starts_with(entry.substr(0, entry.size() - 1))
                                   : word == entry) {
            return true;
        }
    }
    return false;
}

Naming naming_of_word(std::string_view word) {
    const auto found = std::find_if(vocabulary.begin(), vocabulary.end(), [&](const auto& entry) {
        return is_among(word, entry.second);
    });
    return found == vocabulary.end() ? Naming::nothing : found->first;
}

bool says_one_way(std::string_view name) {
    std::string before;
    for (const std::string& word : words_of(name)) {
        if (is_among(word, one_way_words) || is_among(before + word, one_way_words)) {
            return true;
        }
        before = word;
    }
    return false;
}

std::optional<bool> to_flag(std::string_view value) {
    if (is_named(value, {"true", "1", "yes"})) {
        return true;
    }
    return is_named(value, {"false", "0", "no"}) ? std::optional(false) : std::nullopt;
}

} // namespace

bool is_named(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), keyword(name)) != words.end();
}

bool has_word(std::string_view name, std::string_view words) {
    const std::vector<std::string> own = words_of(name);
    return std::any_of(own.begin(), own.end(),
                       [&](const std::string& word) { return is_among(word, words); });
}

bool is_one_word(std::string_view name) {
    return words_of(name).size() == 1;
}

Naming naming_of(std::string_view name, Naming outer) {
    Naming naming = Naming::nothing;
    bool is_negated = false;
    for (const std::string& word : words_of(name)) {
        const Naming next = naming_of_word(word);
        if (is_negated && (next == Naming::collision || next == Naming::terrain)) {
            return Naming::passable;
        }
        // "Decor collision" is collision, but "collision art" and "background walls" are not.
        naming = next == Naming::collision && is_art(naming) ? next : std::max(naming, next);
        is_negated = is_among(word, "no non not without");
    }
    return naming == Naming::collision ? naming : std::max(naming, outer);
}

bool mentions_collision(std::string_view name) {
    return has_word(name, collision_words);
}

bool mentions_solid(std::string_view name) {
    return mentions_collision(name) || has_word(name, terrain_words) ||
           has_word(name, "block blocks") || is_solid_thing(name) || says_one_way(name);
}

bool is_passable(std::string_view name) {
    const std::vector<std::string> words = words_of(name);
    return naming_of(name) == Naming::passable ||
           (!words.empty() && !has_word(name, "solid") &&
            is_among(words.back(), "air hazard hazards ladder ladders lava spike spikes water"));
}

bool may_not_be_solid(std::string_view name) {
    return naming_of(name) > Naming::collision || is_passable(name) ||
           has_word(name, "chasm* gap hole* pit pits sensor* void");
}

std::string_view find_label(std::string_view name, const Properties& properties,
                            bool (*test)(std::string_view)) {
    if (test(name)) {
        return name;
    }
    for (const auto& [key, value] : properties) {
        const bool is_kind = is_named(key, {"type", "class", "collision"});
        if (is_kind ? test(value) : to_flag(value) == true && test(key)) {
            return is_kind ? value : key;
        }
    }
    return {};
}

bool is_solid_thing(std::string_view name) {
    return is_named(
        name, {"wall", "walls", "platform", "floor", "ground", "solid", "collision", "collider"});
}

std::optional<bool> solidity(const Properties& properties) {
    std::optional<bool> solid;
    for (const auto& [name, value] : properties) {
        const std::optional<bool> flag = to_flag(value);
        if (flag && is_named(name, {"solid", "issolid", "collide", "collides", "collidable",
                                    "collider", "collision"})) {
            solid = solid.value_or(true) && *flag;
        } else if (flag == true && is_named(name, {"wall", "obstacle"})) {
            solid = solid.value_or(true);
        } else if (flag == true && is_named(name, {"nocollide", "nocollision"})) {
            solid = false;
        }
    }
    return solid;
}

bool is_one_way(std::string_view name, const Properties& properties) {
    return !find_label(name, properties, says_one_way).empty();
}

bool has_flag(const Properties& properties, std::string_view name) {
    const auto found = properties.find(name);
    return found != properties.end() && to_flag(found->second) == true;
}

} // namespace scree::levels
