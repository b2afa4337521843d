#pragma once

#include <scree/scree.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace scripted {

template <class Id>
concept Identifier = std::unsigned_integral<decltype(Id{}.bits())>;

/// A hash of the values that scree returns. It reads fields, never padding, and floats by their
/// bits.
class Digest {
public:
    template <class... Values> void add(const Values&... values) { (fold(values), ...); }
    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    template <class Whole>
    requires std::integral<Whole> || std::is_enum_v<Whole>
    void fold(Whole whole) {
        value_ = (value_ ^ static_cast<std::uint64_t>(whole)) * 0x9E3779B97F4A7C15U;
        value_ = std::rotl(value_, 29) + 1;
    }
    template <Identifier Id> void fold(Id id) { fold(id.bits()); }
    template <class Value> void fold(const std::optional<Value>& maybe) {
        fold(maybe.has_value());
        if (maybe) {
            fold(*maybe);
        }
    }

    void fold(float number) { fold(std::bit_cast<std::uint32_t>(number)); }
    void fold(scree::Vec2 v) { add(v.x, v.y); }
    void fold(scree::Box box) { add(box.position, box.size); }
    void fold(scree::Cell cell) { add(cell.column, cell.row); }
    void fold(scree::CellRect cells) { add(cells.first, cells.width, cells.height); }
    void fold(scree::Tile t) { add(t.shape(), t.tag(), t.left_height(), t.right_height()); }
    void fold(const scree::Hit& hit) { add(hit.fraction, hit.normal, hit.point); }
    void fold(const scree::CastHit& h) { add(h.fraction, h.normal, h.point, h.body, h.cell); }
    void fold(const scree::BodyEvent& event) { add(event.type, event.body, event.other); }
    void fold(const scree::Contact& c) {
        add(c.fraction, c.normal, c.point, c.body, c.cell, c.tile);
    }
    void fold(const scree::BodyDef& b) {
        add(b.box, b.type, b.layers, b.collides_with, b.user_data);
    }
    void fold(const scree::ItemState& i) {
        add(i.center, i.velocity, i.kind, i.user_data, i.asleep, i.chasing);
    }
    void fold(const scree::ItemEvent& e) {
        add(e.type, e.item, e.kind, e.user_data, e.center, e.magnet);
    }
    void fold(const scree::AgentState& a) {
        add(a.center, a.velocity, a.kind, a.goal, a.heading, a.user_data, a.on_floor, a.on_ceiling,
            a.on_left_wall, a.on_right_wall);
    }
    void fold(const scree::MoveResult& move) {
        add(move.box, move.on_floor, move.on_ceiling, move.on_left_wall, move.on_right_wall,
            move.crushed, move.floor);
        for (const scree::Contact& contact : move.contacts) {
            fold(contact);
        }
    }

    std::uint64_t value_ = 0;
};

} // namespace scripted
