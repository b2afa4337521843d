// Shadow casting, in four quarters around the source, a line of nodes at a time. A block meets the
// wall of a node wherever it is less than one node from that, so each casts the shadow of a square
// that is two wide.

#include "agents/sight.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {
namespace {

class Quarter {
public:
    Quarter(const Rect& source, Direction way, FieldScratch& scratch, NodeBytes& ways)
        : source_(source), middle_{(source.x0 + source.x1 - 1) >> 1,
                                   (source.y0 + source.y1 - 1) >> 1},
          way_(way), scratch_(&scratch), ways_(&ways) {}

    void cast() {
        const Rect& nodes = ways_->nodes;
        const Rect middle = Rect::at(middle_, {1, 1});
        const bool is_upright = is_vertical(way_);
        least_ = is_upright ? nodes.x0 - middle_.x : nodes.y0 - middle_.y;
        most_ = (is_upright ? nodes.x1 - middle_.x : nodes.y1 - middle_.y) - 1;
        scratch_->beams.assign(1, {-1, 1});
        for (std::int32_t depth = 1;
             depth < nodes.front(way_) - middle.front(way_) && !scratch_->beams.empty(); ++depth) {
            scratch_->next_beams.clear();
            for (const Beam beam : scratch_->beams) {
                pass(depth, beam);
            }
            scratch_->beams.swap(scratch_->next_beams);
        }
    }

private:
    /// Lights the nodes of one line that a beam covers, and keeps what their walls leave of it.
    void pass(std::int32_t depth, Beam beam) {
        const auto first_lit = static_cast<std::int32_t>(std::ceil(beam.least * depth));
        const auto last_lit = static_cast<std::int32_t>(std::floor(beam.most * depth));
        const std::int32_t first = std::max(first_lit - 2, least_);
        const std::int32_t last = std::min(last_lit + 2, most_);
        if (first > last) {
            return;
        }
        const bool is_upright = is_vertical(way_);
        const Point start = Rect::at(middle_, {0, 0}).moved(towards(way_, depth)).corner();
        const std::size_t step = is_upright ? 1 : static_cast<std::size_t>(ways_->nodes.width());
        const std::uint8_t* const walls = scratch_->walls.bytes.data();
        std::uint8_t* const ways = ways_->bytes.data();

        // Going straight must never take it off the field's own way to the source.
        const auto toward = [](std::int32_t at, std::int32_t from, std::int32_t end, int back) {
            return at >= end ? back : at < from ? 2 * back : 0;
        };
        const int along = is_upright ? toward(start.y, source_.y0, source_.y1, up_way)
                                     : toward(start.x, source_.x0, source_.x1, left_way);
        const std::int32_t from = is_upright ? source_.x0 - start.x : source_.y0 - start.y;
        const std::int32_t end = from + (is_upright ? source_.width() : source_.height());
        const int back = is_upright ? left_way : up_way;

        std::size_t at = ways_->offset_of(is_upright ? Point{start.x + first, start.y}
                                                     : Point{start.x, start.y + first});
        for (std::int32_t side = first; side <= last; ++side, at += step) {
            if (walls[at] != 0) [[unlikely]] {
                shade(depth, side, beam);
            }
            if (side >= first_lit && side <= last_lit &&
                ways[at] == (along | toward(side, from, end, back))) {
                ways[at] |= in_sight_way;
            }
        }
        if (beam.least <= beam.most) {
            scratch_->next_beams.push_back(beam);
        }
    }

    /// Splits off what is before a wall's shadow, and leaves what is after it.
    void shade(std::int32_t depth, std::int32_t side, Beam& beam) const {
        const auto slope = [depth](std::int32_t edge, bool is_near) {
            return edge / std::max(depth + (is_near ? -1.0 : 1.0), 0.25);
        };
        const double first = slope(side - 1, side < 1);
        const double last = slope(side + 1, side > -1);
        if (beam.least <= beam.most && first < beam.most && last > beam.least) {
            if (beam.least <= first) {
                scratch_->next_beams.push_back({beam.least, first});
            }
            beam.least = last;
        }
    }

    Rect source_;
    Point middle_;
    Direction way_;
    FieldScratch* scratch_;
    NodeBytes* ways_;
    std::int32_t least_ = 0; ///< Of a line's nodes, from the middle.
    std::int32_t most_ = 0;
};

} // namespace

void mark_sight(const Rect& source, FieldScratch& scratch, NodeBytes& ways) {
    for (const Direction way : directions) {
        Quarter(source, way, scratch, ways).cast();
    }
}

} // namespace scree::detail
