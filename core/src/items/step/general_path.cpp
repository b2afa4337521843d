// Chooses what acts on each item: the forces of the medium that it is in, and whether materials and
// targets count. `run_path` then moves it.

#include "items/step/general_path.hpp"

#include "base/hints.hpp"
#include "items/materials/media.hpp"
#include "items/step/item_path.hpp"

#include <optional>

namespace scree::detail {
namespace {

/// The substep of an item on which media may act.
SCREE_NOINLINE Outcome run_among_media(const FlightScene& scene, const ImmersedKind& immersed,
                                       GeneralItem& item, Shot* shot) {
    const Lattice& lattice = scene.world->lattice();
    const Media media(scene.world->tiles(), *immersed.own);
    const Point start = immersed.own->center_of(item.box.corner());
    const Immersion before = media.immersion_at(start, item.velocity);

    // `immersed` has the forces on its page. At the water's surface an item may feel others.
    const bool differs_from_page = before != Immersion{immersed.medium};
    const Kind kind = differs_from_page ? media.kind_in(before) : *immersed.kind;
    ContactJob job = *immersed.job;
    if (differs_from_page) {
        job.ballistics = kind.ballistics(scene.seconds, lattice);
        job.rules = kind.contact_rules(scene.seconds, lattice);
    }
    ContactRules surface = job.rules;
    const Outcome outcome = run_path(scene, kind, job, item, shot, &surface);
    if (!stays_awake_and_free(outcome) && outcome != Outcome::sleeps &&
        outcome != Outcome::left_map) {
        return outcome;
    }

    if (before.medium == immersed.medium && !before.is_afloat) {
        media.catch_at_surface(CollisionView(*scene.world, kind.filter()), start, scene.seconds,
                               item.box, item.velocity);
    }
    const Point end = kind.center_of(item.box.corner());
    item.medium = media.at(end);
    // Whether it rests, or is lost, is for the next substep to say if other forces hold there.
    if (media.immersion_at(end, item.velocity) != before) {
        return Outcome::diverted;
    }
    return outcome == Outcome::flew_freely && (differs_from_page || item.medium != immersed.medium)
               ? Outcome::diverted
               : outcome;
}

} // namespace

SCREE_NOINLINE void take_general_path(const FlightScene& scene, const ImmersedKind& kind,
                                      std::span<GeneralItem> items, const Targets& targets,
                                      HitLog::List& hits) {
    const bool meets_materials = scene.world->tiles().effects_on(kind.own->def.layers) != nullptr;
    const bool meets_media =
        (scene.world->tiles().materials().medium_layers() & kind.own->def.layers) != 0;
    std::optional<Shot> shot;
    ContactRules surface{};
    for (GeneralItem& item : items) {
        Shot* const report = kind.own->is_shot()
                                 ? &shot.emplace(*scene.store, *kind.own, targets, *item.id, hits)
                                 : nullptr;
        surface = kind.job->rules;
        item.outcome = meets_media ? run_among_media(scene, kind, item, report)
                                   : run_path(scene, *kind.kind, *kind.job, item, report,
                                              meets_materials ? &surface : nullptr);
    }
}

} // namespace scree::detail
