#include "conventions.hpp"

#include <algorithm>
#include <concepts>

namespace scree::levels {
namespace {

using Kind = Layer::Kind;
using Selection = std::vector<Layer*>;

std::optional<bool> to_flag(std::string_view value) {
    if (is_named(value, {"true", "1", "yes"})) {
        return true;
    }
    return is_named(value, {"false", "0", "no"}) ? std::optional(false) : std::nullopt;
}

bool mentions(std::string_view name, std::string_view word) {
    return keyword(name).find(word) != std::string::npos;
}

class Chooser {
public:
    Chooser(Load& load, const Place& place, std::span<Layer> layers)
        : load_(load), place_(place), layers_(layers) {}

    void choose() {
        const std::string& wanted = load_.options().layer;
        const Selection boxes = select([](const Layer& layer) {
            return layer.kind == Kind::objects && layer.solid.value_or(layer.one_way);
        });
        mark(boxes);
        if (wanted.empty()) {
            mark(by_convention(boxes));
            mark(select_cells([](const Layer& layer) { return layer.one_way; }));
        } else if (const Selection whole = by_name(wanted); !whole.empty()) {
            mark(whole);
        } else {
            mark_each_named(wanted);
        }
    }

private:
    template <std::predicate<const Layer&> Test> [[nodiscard]] Selection select(Test test) const {
        Selection selected;
        for (Layer& layer : layers_) {
            if (test(layer)) {
                selected.push_back(&layer);
            }
        }
        return selected;
    }

    template <std::predicate<const Layer&> Test>
    [[nodiscard]] Selection select_cells(Test test) const {
        return select([&](const Layer& layer) {
            return layer.kind == Kind::cells && layer.solid.value_or(true) && test(layer);
        });
    }

    static void mark(const Selection& selected) {
        for (Layer* layer : selected) {
            layer->chosen = true;
        }
    }

    [[nodiscard]] std::string number_of(const Layer& layer) const {
        return '#' + std::to_string(&layer - layers_.data() + 1);
    }

    [[nodiscard]] std::string describe(const Selection& selected) const {
        std::vector<std::string> entries;
        for (const Layer* layer : selected) {
            entries.push_back(number_of(*layer) + ' ' + quote(layer->path) +
                              (layer->kind == Kind::objects ? " (objects)" : ""));
        }
        return list(entries);
    }

    [[nodiscard]] std::string describe_all() const {
        return describe(select([](const Layer&) { return true; }));
    }

    void mark_each_named(std::string_view names) const {
        while (!names.empty()) {
            const std::string_view name = names.substr(0, names.find(','));
            names.remove_prefix(std::min(name.size() + 1, names.size()));
            const Selection named = by_name(trim(name));
            if (named.empty()) {
                place_.fail("no layer of cells or objects is named " + quote(trim(name)) +
                            "; the layers are " + describe_all());
            }
            mark(named);
        }
    }

    /// One layer, or all those of a group. An exact name comes before a loose one.
    [[nodiscard]] Selection by_name(std::string_view name) const {
        Selection found = select([&](const Layer& layer) {
            return layer.path == name || layer.name == name || number_of(layer) == name;
        });
        if (found.empty()) {
            const std::string group = std::string(name) + '/';
            found = select([&](const Layer& layer) { return layer.path.starts_with(group); });
            if (!found.empty()) {
                return found;
            }
            const std::string word = keyword(name);
            found = select([&](const Layer& layer) {
                return !word.empty() && !name.starts_with('#') &&
                       (keyword(layer.name) == word || keyword(layer.path) == word);
            });
        }
        const auto holds_objects = [](const Layer* layer) { return layer->kind == Kind::objects; };
        if (!std::all_of(found.begin(), found.end(), holds_objects)) {
            std::erase_if(found, holds_objects);
        }
        if (found.size() > 1) {
            place_.fail("several layers are named " + quote(name) +
                        "; give the path or number of one: " + describe(found));
        }
        return found;
    }

    [[nodiscard]] Selection by_convention(const Selection& boxes) const {
        Selection marked = select_cells([](const Layer& layer) { return layer.solid.has_value(); });
        if (!marked.empty()) {
            return marked;
        }
        Selection found = guess_cells();
        const Selection open = select_cells([](const Layer& layer) { return !layer.one_way; });
        const bool has_one_way = !select_cells([](const Layer& l) { return l.one_way; }).empty();
        if (!found.empty() && !boxes.empty()) {
            load_.warn(place_, "the tiles of " + describe(found) + " were made solid as well as " +
                                   describe(boxes) + "; name that layer to have it alone");
        } else if (!boxes.empty()) {
            load_.warn(place_, "no tile layer is marked as collision, so only " + describe(boxes) +
                                   " collides; the layers are " + describe_all());
        } else if (found.empty() && !open.empty()) {
            place_.fail("cannot tell which layer is collision; choose one with the layer option, "
                        "or name it \"collision\". The layers are " +
                        describe_all());
        } else if (found.empty() && !has_one_way) {
            load_.warn(place_, "no layer of cells collides, so every cell is empty" +
                                   (layers_.empty() ? "" : "; the layers are " + describe_all()));
        }
        return found;
    }

    [[nodiscard]] Selection guess_cells() const {
        const auto named = [&](std::initializer_list<std::string_view> words) {
            return select_cells([&](const Layer& layer) { return is_named(layer.name, words); });
        };
        Selection ground = named({"ground"});
        Selection found = named({"terrain", "platforms", "wall", "walls"});
        if (!found.empty()) {
            if (!ground.empty()) {
                load_.warn(place_, describe(found) + " was taken as collision, and " +
                                       describe(ground) +
                                       " was not; the layer option can join them");
            }
            return found;
        }
        found = select_cells([](const Layer& layer) { return !layer.one_way; });
        if (found.size() == 1) {
            return found;
        }
        found = select_cells([](const Layer& layer) {
            return mentions(layer.name, "colli") && !mentions(layer.name, "nocolli") &&
                   !mentions(layer.name, "noncolli");
        });
        if (found.size() == 1) {
            load_.warn(place_, describe(found) + " was taken as collision, for its name");
            return found;
        }
        if (!found.empty() || ground.size() != 1) {
            return {};
        }
        load_.warn(place_, describe(ground) + " was taken as collision, which is wrong if it is " +
                               "the floor of a top-down map; the layers are " + describe_all());
        return ground;
    }

    Load& load_;
    const Place& place_;
    std::span<Layer> layers_;
};

} // namespace

bool is_named(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), keyword(name)) != words.end();
}

std::optional<bool> solidity(const Properties& properties) {
    std::optional<bool> solid;
    for (const auto& [name, value] : properties) {
        const std::optional<bool> flag = to_flag(value);
        if (flag && is_named(name, {"solid", "collides", "collidable"})) {
            solid = solid.value_or(true) && *flag;
        } else if (flag == true && is_named(name, {"nocollide"})) {
            solid = false;
        }
    }
    return solid;
}

bool is_one_way(std::string_view name, const Properties& properties) {
    const auto says_so = [](std::string_view text) {
        return mentions(text, "oneway") || mentions(text, "jumpthr");
    };
    return says_so(name) ||
           std::any_of(properties.begin(), properties.end(), [&](const auto& property) {
               return is_named(property.first, {"type", "class", "collision"})
                          ? says_so(property.second)
                          : says_so(property.first) && to_flag(property.second) == true;
           });
}

bool has_flag(const Properties& properties, std::string_view name) {
    const auto found = properties.find(name);
    return found != properties.end() && to_flag(found->second) == true;
}

std::optional<bool> layer_solidity(std::string_view name, const Properties& properties) {
    const std::optional<bool> stated = solidity(properties);
    if (!stated && is_named(name, {"collision", "collisions", "solid", "solids", "colliders",
                                   "collidables"})) {
        return true;
    }
    return stated;
}

void choose_layers(Load& load, const Place& place, std::span<Layer> layers) {
    Chooser(load, place, layers).choose();
}

} // namespace scree::levels
