#include "items/magnets.hpp"

#include "terrain/checks.hpp"

namespace scree::detail {

Magnet Magnets::shape(const MagnetDef& def) const {
    const Point center = lattice_.to_point("the magnet's center", def.center);
    check_range("the magnet's pull_range", def.pull_range, 0, forever);
    check_range("the magnet's pickup_range", def.pickup_range, 0, forever);
    check_range("the magnet's release_range", def.release_range, 0, forever);
    check_range("the magnet's speed", def.speed, 0, largest_float);
    Magnet magnet;
    magnet.def = def;
    magnet.center = center;
    magnet.range = wide(std::max(std::min(def.pull_range, def.release_range), def.pickup_range));
    magnet.bounds = lattice_.around(center, magnet.range);
    return magnet;
}

void Magnets::reserve(std::uint64_t id, const Magnet& shaped) {
    index_.reserve(id != 0 ? id : registry.reserve(), shaped.bounds);
    // Stale ids must not pile up in a game that never steps.
    if (unchecked.size() > 2 * registry.size() + 8) {
        std::erase_if(unchecked, [&](std::uint64_t listed) { return !registry.contains(listed); });
    }
    reserve_one_more(unchecked);
}

void Magnets::assign(Magnet& magnet, const Magnet& shaped) {
    magnet.def = shaped.def;
    magnet.center = shaped.center;
    magnet.range = shaped.range;
    magnet.bounds = shaped.bounds;
    uncheck(magnet);
}

void Magnets::uncheck(Magnet& magnet) {
    if (!magnet.unchecked) {
        unchecked.push_back(magnet.id);
        magnet.unchecked = true;
    }
}

Magnet& Magnets::add(const Magnet& shaped) {
    reserve(0, shaped);
    Magnet& magnet = registry.add();
    revive(magnet.id, shaped);
    return magnet;
}

void Magnets::revive(std::uint64_t id, const Magnet& shaped) {
    reserve(id, shaped);
    registry[id].id = id;
    index_.insert(id, shaped.bounds, shaped.def.attracts);
    assign(registry[id], shaped);
}

void Magnets::replace(Magnet& magnet, const Magnet& shaped) {
    reserve(magnet.id, shaped);
    if (magnet.bounds.width() == shaped.bounds.width() &&
        magnet.bounds.height() == shaped.bounds.height() &&
        magnet.def.attracts == shaped.def.attracts) {
        index_.move(magnet.id, shaped.bounds);
    } else {
        index_.erase(magnet.id);
        index_.insert(magnet.id, shaped.bounds, shaped.def.attracts);
    }
    assign(magnet, shaped);
}

void Magnets::erase(const Magnet& magnet) {
    index_.erase(magnet.id);
    registry.erase(magnet.id);
}

std::optional<Magnets::Approach> Magnets::approach(const Magnet& magnet, Point from,
                                                   Offset path) const {
    const double path_x = static_cast<double>(path.x) * lattice_.x.unit();
    const double path_y = static_cast<double>(path.y) * lattice_.y.unit();
    const double to_x = (magnet.center.x - from.x) * lattice_.x.unit();
    const double to_y = (magnet.center.y - from.y) * lattice_.y.unit();
    const double length_squared = path_x * path_x + path_y * path_y;
    const double range = wide(magnet.def.pickup_range);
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
