#include "agents/stand_ins.hpp"

#include "base/reserve.hpp"

#include <algorithm>

namespace scree::detail {

Body StandIns::body_for(std::uint32_t index) const {
    Body body = kinds_->stand_in(index);
    if (const std::uint32_t place = place_of(body.id); place != no_index) {
        body.crusher = entries_[place].body.crusher;
    }
    return body;
}

Body& StandIns::keep(std::uint32_t index) {
    const std::uint64_t id = agents_->grid().id_of(index);
    reserve_for(off_carrier_, entries_.size() + 1);
    if (place_of(id) == no_index) {
        grow_to_hold(places_, slot_of(id));
        entries_.push_back({kinds_->stand_in(index), agents_->point(BoxGrid::x, index)});
        places_[slot_of(id)] = static_cast<std::uint32_t>(entries_.size() - 1);
    }
    Body& body = entries_[place_of(id)].body;
    body.rect = agents_->grid().rect_of(index); // A step that has failed may have moved it.
    return body;
}

std::span<Body* const> StandIns::gather(const Body& platform, Offset motion) {
    near_.clear();
    gathered_.clear();
    const BoxGrid& grid = agents_->grid();
    const Rect area = platform.rect.swept(motion).grown(0, 1);
    agents_->visit(area, every_box, [&](std::uint32_t index) {
        if (((*kinds_)[grid.shape_index(index)].def.collides_with & platform.layers) != 0) {
            near_.push_back(index);
        }
        return true;
    });
    for (const std::uint64_t id : off_carrier_) {
        if (const std::uint32_t place = place_of(id);
            place != no_index && entries_[place].body.carrier == platform.id &&
            !grid.rect_of(agents_->index_of(id)).overlaps(area)) {
            near_.push_back(agents_->index_of(id));
        }
    }
    if (!near_.empty()) {
        agents_->reserve(0, near_.size());
        reserve_for(entries_, entries_.size() + near_.size()); // So that none moves.
        reserve_for(gathered_, near_.size());
    }
    for (const std::uint32_t index : near_) {
        gathered_.push_back(&keep(index));
    }
    return gathered_;
}

std::uint32_t StandIns::follow(std::uint32_t index, const Body& body) {
    if (Entry& entry = entries_[place_of(body.id)]; body.is_off_carrier && !entry.is_listed) {
        entry.is_listed = true;
        off_carrier_.push_back(body.id);
    }
    return agents_->move(index, body.rect.corner(), agents_->grid().shape_index(index));
}

void StandIns::commit() {
    for (std::size_t at = 0; at < gathered_.size(); ++at) {
        follow(near_[at], *gathered_[at]);
    }
    gathered_.clear();
    agents_->tidy();
}

void StandIns::erase(std::uint64_t id) {
    if (const std::uint32_t place = place_of(id); place != no_index) {
        if (entries_[place].is_listed) {
            std::erase(off_carrier_, id);
        }
        entries_[place] = entries_.back();
        places_[slot_of(entries_[place].body.id)] = place;
        entries_.pop_back();
    }
}

void StandIns::index_entries() {
    for (std::uint32_t place = 0; place < entries_.size(); ++place) {
        places_[slot_of(entries_[place].body.id)] = place;
    }
}

void StandIns::end_step(std::vector<BodyEvent>& crushes) {
    crushes.clear();
    reserve_for(crushes, entries_.size());
    std::erase_if(entries_, [&](Entry& entry) {
        const std::uint32_t index = agents_->index_of(entry.body.id);
        agents_->set_point(AgentStore::previous_x, index, entry.start);
        if (entry.body.crusher == 0) {
            return true;
        }
        Body body = kinds_->stand_in(index);
        body.crusher = entry.body.crusher;
        if (const std::uint64_t crusher = bodies_->crusher_of(body); crusher != 0) {
            body.crusher = crusher;
        } else if (!entry.body.just_crushed) {
            return true;
        }
        crushes.push_back({BodyEvent::Type::crushed, BodyId::from_bits(body.id),
                           BodyId::from_bits(body.crusher)});
        body.just_crushed = true;
        entry = {body, body.rect.corner()};
        return false;
    });
    off_carrier_.clear();
    index_entries();
}

void StandIns::end_frame() {
    std::erase_if(entries_, [&](Entry& entry) {
        entry.body.just_crushed = false;
        return bodies_->crusher_of(entry.body) == 0;
    });
    index_entries();
}

void StandIns::scroll(Offset by) {
    for (Entry& entry : entries_) {

        entry.start = Rect::at(entry.start, {0, 0}).moved_far(by).corner();
    }
}

void StandIns::save(ByteWriter& out) const {
    // One that tells nothing is left out, as it may come of a call that has failed.
    std::vector<const Entry*> saved;
    for (const Entry& entry : entries_) {
        const Body& body = entry.body;
        if (entry.start != agents_->point(BoxGrid::x, agents_->index_of(body.id)) ||
            body.crusher != 0 || body.is_off_carrier || bodies_->carrier_of(body).id != 0) {
            saved.push_back(&entry);
        }
    }
    std::ranges::sort(saved, {}, [](const Entry* entry) { return entry->body.id; });
    out.count(saved.size());
    for (const Entry* const entry : saved) {
        const Carrier carrier = bodies_->carrier_of(entry->body);
        out(entry->body.id, entry->start, carrier.id, carrier.since, entry->body.crusher);
        out.flag(entry->body.just_crushed);
        out.flag(entry->body.is_off_carrier);
    }
}

Status StandIns::load(ByteReader& in) {
    constexpr std::size_t saved_size = 38;
    for (std::uint32_t left = in.count(saved_size, agents_->size()); left > 0; --left) {
        const auto id = in.get<std::uint64_t>();
        SCREE_TRY(in.expect(agents_->contains(id) && place_of(id) == no_index,
                            "a moved agent is unknown or listed twice"));
        keep(agents_->index_of(id));
        Entry& entry = entries_.back();
        Carrier carrier;
        bool just_crushed = false;
        in(entry.start, carrier.id, carrier.since, entry.body.crusher);
        in.flag(just_crushed);
        in.flag(entry.is_listed);
        SCREE_TRY(
            in.expect(carrier.since <= bodies_->move_count() &&
                          entry.start == Point{saturate(entry.start.x), saturate(entry.start.y)},
                      "an agent has made an impossible move"));
        bodies_->set_carrier(entry.body, carrier);
        entry.body.just_crushed = just_crushed;
        entry.body.is_off_carrier = entry.is_listed;
        if (entry.is_listed) {
            off_carrier_.push_back(id);
        }
    }
    return in.status();
}

void StandIns::transfer(SnapshotStream& stream) {
    places_.resize(std::max(stream.kept(places_.size()), places_.size()));
    stream(entries_, off_carrier_);
    if (stream.is_reading()) {
        index_entries();
    }
}

} // namespace scree::detail
