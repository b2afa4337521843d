#include "items/rules/magnets.hpp"

#include "base/checks.hpp"

namespace scree::detail {
namespace {

/// Passes the saved fields, in order, to a ByteWriter or a ByteReader.
template <class Stream, class Def> void transfer_magnet(Stream& stream, Def& def) {
    stream(def.center, def.pull_range, def.pickup_range, def.speed, def.release_range,
           def.attracts);
    stream.flag(def.collects);
}

} // namespace

Status Magnets::check_def(const MagnetDef& def) const {
    SCREE_TRY(check_center(def.center));
    SCREE_TRY(check_range("the magnet's pull_range", def.pull_range, 0, forever));
    SCREE_TRY(check_range("the magnet's pickup_range", def.pickup_range, 0, forever));
    SCREE_TRY(check_range("the magnet's release_range", def.release_range, 0, forever));
    return check_range("the magnet's speed", def.speed, 0, largest_float);
}

Status Magnets::check_add(const MagnetDef& def) const {
    SCREE_TRY(check_def(def));
    return magnets_.check_room();
}

Magnet Magnets::placed(std::uint64_t id, const MagnetDef& def, Point center) const {
    const double range =
        to_double(std::max(std::min(def.pull_range, def.release_range), def.pickup_range));
    return {id, def, center, range, lattice_.around(center, range)};
}

Magnet Magnets::prepare(std::uint64_t id, const MagnetDef& def) {
    const Magnet* const old = find(id);
    const bool stays = old != nullptr && old->def.center == def.center;
    const Magnet magnet = placed(id, def, stays ? old->center : lattice_.to_point(def.center));
    reserve(magnet);
    return magnet;
}

void Magnets::reserve(const Magnet& magnet, std::size_t count) {
    index_.reserve(magnet.id, magnet.bounds, count, magnet.def.attracts);
    grow_to_hold(is_changed_, slot_of(magnet.id));
    // Stale ids must not pile up in a game that never steps. Sweeping only when they are
    // the majority keeps the cost constant for each.
    if (changed_.size() > 2 * size() + 8) {
        std::erase_if(changed_, [&](std::uint64_t listed) { return !magnets_.contains(listed); });
    }
    reserve_for(changed_, changed_.size() + size() + 1);
}

void Magnets::mark_changed(std::uint64_t id) {
    if (is_changed_[slot_of(id)] == 0) {
        changed_.push_back(id);
        is_changed_[slot_of(id)] = 1;
    }
}

void Magnets::insert(const Magnet& prepared) {
    magnets_[prepared.id] = prepared;
    index_.insert(prepared.id, prepared.bounds, prepared.def.attracts);
    mark_changed(prepared.id);
}

void Magnets::add(const Magnet& prepared) {
    magnets_.add();
    insert(prepared);
}

void Magnets::replace(const Magnet& prepared) {
    Magnet& magnet = magnets_[prepared.id];
    if (magnet.bounds.width() == prepared.bounds.width() &&
        magnet.bounds.height() == prepared.bounds.height() &&
        magnet.def.attracts == prepared.def.attracts) {
        index_.move(magnet.id, prepared.bounds);
        magnet = prepared;
        mark_changed(magnet.id);
    } else {
        index_.erase(magnet.id);
        insert(prepared);
    }
}

void Magnets::erase(std::uint64_t id) {
    is_changed_[slot_of(id)] = 0;
    index_.erase(id);
    magnets_.erase(id);
}

Magnet Magnets::scrolled(const Magnet& magnet, Offset by) const {
    const Point center = Rect::at(magnet.center, {0, 0}).moved_far(by).corner();
    MagnetDef def = magnet.def;
    def.center = lattice_.to_world(center);
    return placed(magnet.id, def, center);
}

Status Magnets::check_scroll(Offset by) const {
    for (const Magnet& magnet : magnets_.slots()) {
        if (magnet.id != 0 &&
            !lattice_.world.contains(Rect::at(magnet.center, {0, 0}).moved_far(by))) {
            return Status::failure("the scroll would take magnet " + std::to_string(magnet.id) +
                                   " over 16000 tiles from the map's middle");
        }
    }
    return {};
}

// The bounds of a very long range change size, and so all may come to one grid of the index.
void Magnets::reserve_scroll(Offset by) {
    for (const Magnet& magnet : magnets_.slots()) {
        if (magnet.id != 0) {
            reserve(scrolled(magnet, by), size());
        }
    }
}

void Magnets::scroll(Offset by) {
    for (const Magnet& magnet : magnets_.slots()) {
        if (magnet.id != 0) {
            replace(scrolled(magnet, by));
        }
    }
}

void Magnets::save(ByteWriter& out) const {
    magnets_.save(out, [&](const Magnet& magnet) {
        transfer_magnet(out, magnet.def);
        out(magnet.center);
    });
}

Status Magnets::load(ByteReader& in) {
    return magnets_.load(in, [&](Magnet& slot) -> Status {
        transfer_magnet(in, slot.def);
        SCREE_TRY(in.status());
        SCREE_TRY(check_def(slot.def));
        const Point given = lattice_.to_point(slot.def.center);
        const Point center = in.version() >= 2 ? in.get<Point>() : given;
        SCREE_TRY(in.expect(center == given ||
                                (lattice_.world.contains(
                                     Rect::at({saturate(center.x), saturate(center.y)}, {0, 0})) &&
                                 lattice_.to_world(center) == slot.def.center),
                            "a magnet is in two places"));
        const Magnet magnet = placed(slot.id, slot.def, center);
        reserve(magnet);
        insert(magnet);
        return {};
    });
}

void Magnets::transfer(SnapshotStream& stream) {
    magnets_.transfer(stream);
    index_.transfer(stream);
    stream(changed_, is_changed_);
}

std::optional<Magnets::Approach> Magnets::approach(const Magnet& magnet, Point from,
                                                   Offset path) const {
    const double path_x = static_cast<double>(path.x) * lattice_.x.subpixel();
    const double path_y = static_cast<double>(path.y) * lattice_.y.subpixel();
    const double to_x = (magnet.center.x - from.x) * lattice_.x.subpixel();
    const double to_y = (magnet.center.y - from.y) * lattice_.y.subpixel();
    const double length_squared = path_x * path_x + path_y * path_y;
    const double range = to_double(magnet.def.pickup_range);
    if (length_squared == 0 ||
        std::max(std::abs(to_x) - std::abs(path_x), std::abs(to_y) - std::abs(path_y)) > range) {
        return std::nullopt;
    }
    const auto spare_at = [&](double fraction) {
        const double x = to_x - path_x * fraction;
        const double y = to_y - path_y * fraction;
        return range * range - (x * x + y * y);
    };
    const double abreast = (to_x * path_x + to_y * path_y) / length_squared;
    const double nearest = std::clamp(abreast, 0.0, 1.0);
    if (spare_at(nearest) < 0) {
        return std::nullopt;
    }
    return Approach{abreast - std::sqrt(std::max(spare_at(abreast), 0.0) / length_squared),
                    nearest};
}

} // namespace scree::detail
