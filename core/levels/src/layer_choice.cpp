// Which layers collide. docs/levels.md gives the same table in words.

#include "layer.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace scree::levels {
namespace {

/// What a rule asks of the level's other layers.
enum class Company {
    any,
    alone,     ///< No other layer of its kind holds what the rule looks for.
    platforms, ///< A layer is named for platforms, so this is a side view.
};

/// How strong a rule's evidence is, from the strongest down.
enum class Rank { sure, marked, named, stray, empty, only, drawn, shaped, ground, none };

struct Rule {
    Layer::Kind kind;
    std::optional<Naming> naming;   ///< Unset: any name.
    std::optional<Content> content; ///< Unset: it may be empty.
    Company company;
    Rank rank;
    Rank overrules;           ///< Layers of this rank or a weaker one are left out.
    std::string_view doubt{}; ///< Why it is a guess, if it is one.
};

/// A layer has the first rule that fits it, and collides unless another layer's overrules it.
constexpr auto rules = [] {
    constexpr auto cells = Layer::Kind::cells;
    constexpr auto picture = Layer::Kind::picture;
    constexpr auto objects = Layer::Kind::objects;
    constexpr auto whatever = std::nullopt;
    using N = Naming;
    using H = Content;
    using C = Company;
    using R = Rank;
    // clang-format off
    return std::to_array<Rule>({
        // kind   named         holds        company       rank       overrules
        {cells,   N::collision, H::anything, C::any,       R::sure,   R::marked},
        {objects, N::collision, H::anything, C::any,       R::sure,   R::named},
        {objects, N::terrain,   H::anything, C::any,       R::sure,   R::empty},
        {objects, N::ground,    H::shapes,   C::alone,     R::sure,   R::only,   "for its name"},
        {objects, whatever,     H::marks,    C::any,       R::sure,   R::only},
        {picture, N::collision, H::anything, C::any,       R::marked, R::named},
        {cells,   N::backdrop,  H::marks,    C::any,       R::stray,  R::empty},
        {cells,   whatever,     H::marks,    C::any,       R::marked, R::stray},
        {picture, whatever,     H::marks,    C::any,       R::marked, R::stray},
        {cells,   N::terrain,   H::anything, C::any,       R::named,  R::empty},
        {cells,   N::ground,    H::anything, C::platforms, R::named,  R::empty,  "as in a side view"},
        {cells,   N::collision, whatever,    C::any,       R::empty,  R::only,   "though it is empty"},
        {cells,   whatever,     H::anything, C::alone,     R::only,   R::drawn},
        {picture, N::terrain,   H::anything, C::any,       R::drawn,  R::shaped, "for its name"},
        {cells,   whatever,     H::shapes,   C::any,       R::shaped, R::ground, "where tiles have shapes"},
        {cells,   N::ground,    H::anything, C::any,       R::ground, R::none,   "as in a side view"},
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
    if (layer.naming == Naming::passable || layer.kind == Layer::Kind::picture) {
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
    Chooser(Load& load, const Place& place, std::span<Layer> layers, const Holds& holds)
        : load_(load), place_(place), layers_(layers), holds_(holds) {}

    void choose() {
        for (Layer* layer : find_layers(layers_, load_.options().one_way_layer, place_)) {
            layer->one_way = layer->is_asked_for = true;
        }
        const Selection asked = find_layers(layers_, load_.options().layer, place_);
        for (Layer* layer : asked) {
            layer->is_asked_for = true;
        }
        for (Layer& layer : layers_) {
            if (layer.is_asked_for || collides_anyway(layer, !asked.empty())) {
                const bool is_whole = layer.one_way || layer.kind == Layer::Kind::objects ||
                                      layer.naming == Naming::collision ||
                                      !holds_(layer, Content::marks);
                layer.use = is_whole ? Layer::Use::all : Layer::Use::marked;
            }
        }
        if (asked.empty()) {
            match_rules();
            const Rank best = apply_rules();
            if (best == Rank::none) {
                settle_for_none();
            }
            warn_of_rivals(best);
            warn_of_platforms();
        }
    }

private:
    /// How many open layers of a kind hold something. It stops looking at two.
    [[nodiscard]] int count_holding(Layer::Kind kind, Content content) const {
        int count = 0;
        for (const Layer& layer : layers_) {
            if (count < 2 && layer.kind == kind && is_open(layer) && holds_(layer, content)) {
                ++count;
            }
        }
        return count;
    }

    [[nodiscard]] bool has_company(const Rule& rule) const {
        if (rule.company != Company::alone) {
            return rule.company == Company::any || !select(layers_, is_named_platforms).empty();
        }
        const auto is_cells = [](const auto& entry) {
            return entry.first->kind == Layer::Kind::cells;
        };
        if (rule.rank == Rank::only && std::any_of(matched_.begin(), matched_.end(), is_cells)) {
            return false; // This spares decoding the art.
        }
        return rule.content && count_holding(rule.kind, *rule.content) == 1;
    }

    void match_rules() {
        for (const Rule& rule : rules) {
            if (!has_company(rule)) {
                continue;
            }
            for (const Layer& layer : layers_) {
                if (!matched_.contains(&layer) && is_open(layer) && layer.kind == rule.kind &&
                    layer.naming == rule.naming.value_or(layer.naming) &&
                    (!rule.content || holds_(layer, *rule.content))) {
                    matched_[&layer] = &rule;
                }
            }
        }
    }

    [[nodiscard]] const Rule* rule_of(const Layer& layer) const {
        const auto found = matched_.find(&layer);
        return found == matched_.end() ? nullptr : found->second;
    }

    /// Returns the strongest rank that a layer has.
    Rank apply_rules() {
        Rank best = Rank::none;
        Rank overruled = Rank::none;
        for (const auto& entry : matched_) {
            best = std::min(best, entry.second->rank);
            overruled = std::min(overruled, entry.second->overrules);
        }
        for (const Rule& rule : rules) {
            const Selection found = select(layers_, [&](const Layer& layer) {
                return rule_of(layer) == &rule && rule.rank < overruled;
            });
            // Where the evidence is on the tiles or objects, it is for them alone.
            const bool is_whole = rule.content != Content::marks && rule.rank != Rank::shaped;
            for (Layer* layer : found) {
                layer->use = is_whole ? Layer::Use::all : Layer::Use::marked;
            }
            if (!found.empty() && !rule.doubt.empty()) {
                load_.warn(place_, describe(layers_, found) + " was taken as collision, " +
                                       std::string(rule.doubt) + "; this is a guess among " +
                                       describe(layers_));
            }
        }
        return best;
    }

    void settle_for_none() const {
        if (count_holding(Layer::Kind::cells, Content::anything) > 0) {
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

    void warn_of_rivals(Rank best) const {
        const Selection rivals = select(layers_, [&](const Layer& layer) {
            if (layer.use != Layer::Use::nothing || !is_open(layer)) {
                return false;
            }
            if (const Rule* rule = rule_of(layer)) {
                return rule->content && !(rule->rank == Rank::only && is_art(layer.naming));
            }
            // Beside weak evidence, bare shapes are a rival too.
            return layer.kind == Layer::Kind::objects && !is_art(layer.naming) &&
                   (best > Rank::stray || layer.naming == Naming::ground) &&
                   holds_(layer, Content::shapes);
        });
        const auto is_used = [](const Layer& layer) { return layer.use != Layer::Use::nothing; };
        if (!rivals.empty()) {
            load_.warn(place_, describe(layers_, rivals) + " looked like collision too, but was " +
                                   "left out for " + describe(layers_, select(layers_, is_used)) +
                                   "; the layer option can name all that collide");
        }
    }

    /// Platforms that are kept apart from the other tiles are often meant to be one-way.
    void warn_of_platforms() const {
        Selection solid = select(layers_, [](const Layer& layer) {
            return layer.kind != Layer::Kind::objects && is_open(layer) &&
                   layer.use != Layer::Use::nothing;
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
    const Holds& holds_;
    std::map<const Layer*, const Rule*> matched_;
};

} // namespace

void choose_layers(Load& load, const Place& place, std::span<Layer> layers, const Holds& holds) {
    Chooser(load, place, layers, holds).choose();
}

} // namespace scree::levels
