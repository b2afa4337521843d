#include "layer.hpp"

#include <algorithm>

namespace scree::levels {
namespace {

std::string number_of(std::span<const Layer> layers, const Layer& layer) {
    return '#' + std::to_string(&layer - layers.data() + 1);
}

/// One layer, or all those of a group. An exact name comes before a loose one.
Selection find_by_name(std::span<Layer> layers, std::string_view name, const Place& place) {
    Selection found = select(layers, [&](const Layer& layer) {
        return layer.path == name || layer.name == name || number_of(layers, layer) == name;
    });
    if (found.empty()) {
        const std::string group = std::string(name) + '/';
        found = select(layers, [&](const Layer& layer) { return layer.path.starts_with(group); });
        if (!found.empty()) {
            return found;
        }
        const std::string word = keyword(name);
        found = select(layers, [&](const Layer& layer) {
            return !word.empty() && !name.starts_with('#') &&
                   (keyword(layer.name) == word || keyword(layer.path) == word);
        });
    }
    // Of those that share a name, cells come before their picture, and both before objects.
    Layer::Kind best = Layer::Kind::objects;
    for (const Layer* layer : found) {
        best = std::min(best, layer->kind);
    }
    std::erase_if(found, [&](const Layer* layer) { return layer->kind != best; });
    if (found.size() > 1) {
        place.fail("several layers are named " + quote(name) +
                   "; give the path or number of one: " + describe(layers, found));
    }
    return found;
}

} // namespace

void Layer::read_name(std::string_view text) {
    if (const Naming next = naming_of(text, naming); !is_stated || !is_art(next)) {
        naming = next;
    }
    one_way = one_way || is_one_way(text);
    is_stated = is_stated || (is_one_word(text) && naming_of(text) == Naming::collision);
}

Reading Layer::finish(Reading reading, bool is_marked) const {
    reading.source.layer = name;
    reading.is_guess = is_guess && !is_marked;
    if (use == Use::marked && !is_marked && !reading.source.tile.is_empty()) {
        reading.source.tile = {};
        reading.doubts = {"only its tiles that are marked as solid, or have a shape, collide"};
    }
    return reading;
}

Selection find_layers(std::span<Layer> layers, std::string_view names, const Place& place) {
    Selection found = names.empty() ? Selection{} : find_by_name(layers, names, place);
    if (!found.empty()) {
        return found; // A name may have commas in it.
    }
    while (!names.empty()) {
        const std::string_view name = names.substr(0, names.find(','));
        names.remove_prefix(std::min(name.size() + 1, names.size()));
        const Selection named = find_by_name(layers, trim(name), place);
        if (named.empty()) {
            place.fail("no layer of cells or objects is named " + quote(trim(name)) +
                       "; the layers are " + describe(layers));
        }
        found.insert(found.end(), named.begin(), named.end());
    }
    return found;
}

std::string describe(std::span<Layer> layers, const Selection& selected) {
    std::vector<std::string> entries;
    for (const Layer* layer : selected) {
        entries.push_back(number_of(layers, *layer) + ' ' + quote(layer->path) +
                          (layer->kind == Layer::Kind::objects   ? " (objects)"
                           : layer->kind == Layer::Kind::picture ? " (tiles)"
                                                                 : ""));
    }
    return list(entries);
}

std::string describe(std::span<Layer> layers) {
    return describe(layers, select(layers, [](const Layer&) { return true; }));
}

} // namespace scree::levels
