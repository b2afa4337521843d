// Which layers collide.

#include "layer.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace scree::levels {
namespace {

/// What a rule asks of the level's other layers.
enum class Company {
    any,
    alone,     ///< No other has cells; or, for a layer of objects, bare shapes.
    platforms, ///< A layer is named for platforms, so this is a side view.
};

/// How strong a rule's evidence is, from the strongest down.
enum class Rank {
    sure,
    marked, ///< By marks on its tiles.
    named,  ///< As terrain.
    stray,  ///< Marked tiles in a backdrop, which are often just reused as art.
    empty,  ///< It is meant for collision, but this level has none.
    only,   ///< There is no other layer.
    drawn,  ///< A picture that is named as terrain.
    shaped, ///< By the collision shapes of its tiles.
    last,
    none,
};

/// A set of an enum's values.
template <class Enum> struct Set {
    unsigned bits = ~0U;

    constexpr Set() = default;
    constexpr Set(std::initializer_list<Enum> values) : bits(0) {
        for (const Enum value : values) {
            bits |= 1U << static_cast<unsigned>(value);
        }
    }
    [[nodiscard]] constexpr bool has(Enum value) const {
        return (bits >> static_cast<unsigned>(value) & 1U) != 0;
    }
};

struct Rule {
    Set<Layer::Kind> kinds;
    Set<Naming> namings;
    std::optional<Content> content; ///< Unset: it may be empty.
    Company company;
    Layer::Use use;
    Rank rank;
    Rank overrules;           ///< Layers of this rank or a weaker one are left out.
    std::string_view doubt{}; ///< Why it is a guess, if it is one.
};

/// A layer has the first rule that fits it, and collides unless another layer's overrules it.
constexpr auto rules = [] {
    using K = Layer::Kind;
    using N = Naming;
    using H = Content;
    using C = Company;
    using R = Rank;
    constexpr Set<K> cells{K::cells};
    constexpr Set<K> picture{K::picture};
    constexpr Set<K> tiles{K::cells, K::picture};
    constexpr Set<K> objects{K::objects};
    constexpr Set<N> whatever;
    constexpr Set<N> plain{N::nothing, N::ground};
    constexpr auto all = Layer::Use::all;
    constexpr auto marked = Layer::Use::marked;
    // clang-format off
    return std::to_array<Rule>({
        // kind   named           holds         company       use     rank       overrules
        {cells,   {N::collision}, H::anything,  C::any,       all,    R::sure,   R::marked},
        {objects, {N::collision}, H::anything,  C::any,       all,    R::sure,   R::named},
        {objects, {N::terrain},   H::anything,  C::any,       all,    R::sure,   R::empty},
        {objects, {N::ground},    H::anything,  C::alone,     all,    R::sure,   R::only,   "for its name"},
        {objects, whatever,       H::marks,     C::any,       marked, R::sure,   R::only},
        {picture, {N::collision}, H::anything,  C::any,       all,    R::marked, R::named},
        {tiles,   {N::backdrop},  H::marks,     C::any,       marked, R::stray,  R::empty},
        {tiles,   whatever,       H::marks,     C::any,       marked, R::marked, R::stray},
        {cells,   {N::terrain},   H::anything,  C::any,       all,    R::named,  R::stray},
        {cells,   {N::ground},    H::anything,  C::platforms, all,    R::named,  R::stray,  "as in a side view"},
        {cells,   {N::collision}, std::nullopt, C::any,       all,    R::empty,  R::only,   "though it is empty"},
        {cells,   plain,          H::anything,  C::alone,     all,    R::only,   R::drawn},
        {picture, {N::terrain},   H::anything,  C::any,       all,    R::drawn,  R::shaped, "for its name"},
        {cells,   whatever,       H::shapes,    C::any,       marked, R::shaped, R::last,   "for its tiles' shapes"},
        {cells,   {N::ground},    H::anything,  C::any,       all,    R::last,   R::none,   "as in a side view"},
        {cells,   whatever,       H::anything,  C::alone,     all,    R::last,   R::none,   "for want of another"},
    });
    // clang-format on
}();

/// Whether the rules decide on it.
bool is_open(const Layer& layer) {
    return !layer.one_way && layer.naming != Naming::passable;
}

bool is_named_platforms(const Layer& layer) {
    return layer.naming == Naming::terrain && has_word(layer.name, "platform*");
}

/// One-way layers join any others. The `layer` option replaces the rules, but a layer of objects
/// that is collision beyond doubt stays.
bool collides_anyway(const Layer& layer, bool has_option) {
    if (layer.naming == Naming::passable ||
        (layer.kind == Layer::Kind::picture && is_art(layer.naming))) {
        return false;
    }
    if (!has_option) {
        return layer.one_way;
    }
    return layer.kind == Layer::Kind::objects &&
           (layer.one_way || (layer.is_stated && layer.naming == Naming::collision));
}

class Chooser {
public:
    Chooser(Load& load, const Place& place, std::span<Layer> layers, const Holds& look_into)
        : load_(load), place_(place), layers_(layers), look_into_(look_into) {}

    void choose() {
        for (Layer* layer : find_layers(layers_, load_.options().one_way_layer, place_)) {
            layer->one_way = true;
            layer->use = Layer::Use::all;
        }
        const Selection asked = find_layers(layers_, load_.options().layer, place_);
        for (Layer* layer : asked) {
            const bool is_whole = layer->one_way || layer->kind == Layer::Kind::objects ||
                                  layer->naming == Naming::collision ||
                                  !holds(*layer, Content::marks);
            layer->use = is_whole ? Layer::Use::all : Layer::Use::marked;
        }
        for (Layer& layer : layers_) {
            layer.use = collides_anyway(layer, !asked.empty()) ? Layer::Use::all : layer.use;
        }
        if (asked.empty()) {
            match_rules();
            if (matched_.empty()) {
                settle_for_none();
            }
            apply_rules();
            warn_of_rivals();
            warn_of_loose_names();
            warn_of_platforms();
        }
    }

private:
    [[nodiscard]] bool holds(const Layer& layer, Content content) const {
        const auto [entry, is_new] = known_.try_emplace({&layer, content});
        if (is_new) {
            entry->second = look_into_(layer, content);
        }
        return entry->second;
    }

    [[nodiscard]] bool is_alone(const Layer& layer) const {
        const bool is_cells = layer.kind != Layer::Kind::objects;
        return std::none_of(layers_.begin(), layers_.end(), [&](const Layer& other) {
            return &other != &layer && other.kind == layer.kind && is_open(other) &&
                   holds(other, is_cells ? Content::anything : Content::shapes);
        });
    }

    /// Looks into the layer last, since that may decode it.
    [[nodiscard]] bool fits(const Rule& rule, const Layer& layer) const {
        return rule.kinds.has(layer.kind) && rule.namings.has(layer.naming) &&
               (rule.company != Company::platforms || has_platforms_) &&
               (rule.company != Company::alone || is_alone(layer)) &&
               (!rule.content || holds(layer, *rule.content));
    }

    void match_rules() {
        for (const Rule& rule : rules) {
            for (const Layer& layer : layers_) {
                if (is_open(layer) && !matched_.contains(&layer) && fits(rule, layer)) {
                    matched_[&layer] = &rule;
                }
            }
        }
    }

    [[nodiscard]] const Rule* rule_of(const Layer& layer) const {
        const auto found = matched_.find(&layer);
        return found == matched_.end() ? nullptr : found->second;
    }

    void apply_rules() {
        Rank overruled = Rank::none;
        for (const auto& entry : matched_) {
            overruled = std::min(overruled, entry.second->overrules);
        }
        for (const Rule& rule : rules) {
            const Selection found = select(layers_, [&](const Layer& layer) {
                return rule_of(layer) == &rule && rule.rank < overruled;
            });
            for (Layer* layer : found) {
                layer->use = rule.use;
                layer->is_guess = layer->naming != Naming::collision;
            }
            if (!rule.doubt.empty()) {
                warn_of_guess(found, rule.doubt);
            }
        }
    }

    void settle_for_none() const {
        const auto has_cells = [&](const Layer& layer) {
            return layer.kind == Layer::Kind::cells && is_open(layer) &&
                   holds(layer, Content::anything);
        };
        if (std::any_of(layers_.begin(), layers_.end(), has_cells)) {
            place_.fail("cannot tell which layer is collision; choose one with the layer option, "
                        "or name it \"collision\". The layers are " +
                        describe(layers_));
        }
        if (select(layers_, [](const Layer& layer) { return layer.one_way; }).empty()) {
            load_.warn(place_,
                       "no layer was found to collide, so every cell is empty" +
                           (layers_.empty() ? "" : "; the layers are " + describe(layers_)));
        }
    }

    void warn_of_guess(const Selection& guessed, std::string_view doubt) const {
        if (!guessed.empty()) {
            load_.warn(place_, describe(layers_, guessed) + " was taken as collision, " +
                                   std::string(doubt) + "; this is a guess among " +
                                   describe(layers_));
        }
    }

    /// Names each layer that was left out, unless the file tells that it is not collision.
    void warn_of_rivals() const {
        bool has_objects = false;
        bool are_cells_settled = false; // By a name or marks, or by a guess that lists all layers.
        for (const auto& [layer, rule] : matched_) {
            if (layer->is_chosen() && layer->kind == Layer::Kind::objects) {
                has_objects = true;
            } else if (layer->is_chosen()) {
                are_cells_settled = are_cells_settled || layer->naming == Naming::collision ||
                                    layer->use == Layer::Use::marked || !rule->doubt.empty();
            }
        }
        const Selection rivals = select(layers_, [&](const Layer& layer) {
            if (layer.is_chosen() || !is_open(layer)) {
                return false;
            }
            if (layer.kind == Layer::Kind::objects) {
                return holds(layer, Content::clues) ||
                       (has_objects && holds(layer, Content::unknowns));
            }
            // Neither an empty layer nor plain art is missed.
            const Rule* rule = rule_of(layer);
            if (rule != nullptr && !(rule->content == Content::anything && is_art(layer.naming))) {
                return rule->content.has_value();
            }
            const bool is_unexplained =
                layer.naming == Naming::nothing || mentions_solid(layer.name);
            return layer.kind == Layer::Kind::cells &&
                   (mentions_collision(layer.path) || layer.naming == Naming::ground ||
                    (is_unexplained && (layer.is_never_art || !are_cells_settled))) &&
                   holds(layer, Content::anything);
        });
        if (!rivals.empty()) {
            load_.warn(place_, describe(layers_, rivals) + " looked like collision too, but was " +
                                   "left out for " +
                                   describe(layers_, select(layers_, &Layer::is_chosen)) +
                                   "; the layer option can name all that collide");
        }
    }

    /// "Rough walls" are walls, but "wall torches" are not.
    void warn_of_loose_names() const {
        const Selection loose = select(layers_, [&](const Layer& layer) {
            return layer.use == Layer::Use::all && is_open(layer) &&
                   layer.naming == Naming::terrain && !is_one_word(layer.name) &&
                   (layer.kind == Layer::Kind::objects || !is_alone(layer));
        });
        warn_of_guess(loose, "for one word of its name");
    }

    /// Platforms that are kept apart from the other tiles are often meant to be one-way.
    void warn_of_platforms() const {
        Selection solid = select(layers_, [](const Layer& layer) {
            return layer.kind != Layer::Kind::objects && is_open(layer) && layer.is_chosen();
        });
        const auto others =
            std::erase_if(solid, [](const Layer* layer) { return !is_named_platforms(*layer); });
        if (others > 0 && !solid.empty() && load_.options().one_way_layer.empty()) {
            load_.warn(place_, describe(layers_, solid) + " was made solid; if it is one-way, " +
                                   "name it with the one_way_layer option");
        }
    }

    Load& load_;
    const Place& place_;
    std::span<Layer> layers_;
    const Holds& look_into_;
    mutable std::map<std::pair<const Layer*, Content>, bool> known_;
    bool has_platforms_ = !select(layers_, is_named_platforms).empty();
    std::map<const Layer*, const Rule*> matched_;
};

} // namespace

void choose_layers(Load& load, const Place& place, std::span<Layer> layers, const Holds& holds) {
    Chooser(load, place, layers, holds).choose();
}

} // namespace scree::levels
