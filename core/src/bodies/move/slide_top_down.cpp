// Move and slide, for an actor with no footing. Every surface is a wall, and a slope is a diagonal
// one. At each hit the motion that is left is projected onto the wall. It ends in a corner, where
// that would lead back into the wall before.

#include "bodies/move/slide.hpp"

#include <cmath>
#include <cstdlib>
#include <optional>
#include <utility>

namespace scree::detail {
namespace {

/// A box whose corner is on the very tip of a slope is still on its line, and not on a flat top.
Face face_of_wall(const SweepHit& hit, const Rect& box) {
    const Obstacle& wall = hit.obstacle;
    const bool is_on_tip =
        wall.is_slope() && hit.side() == side_met_by(wall, Face::slope) &&
        wall.leading_x(box) == (wall.thickens_rightwards() ? wall.rect.x1 : wall.rect.x0);
    return is_on_tip ? Face::slope : hit.face;
}

class SlideTopDown {
public:
    SlideTopDown(MovePath& path, const SlideRules& rules)
        : path_(&path), rules_(&rules), start_(path.box()), asked_(path.left), intent_(path.left) {}

    void run() {
        // A corner takes a few legs that go nowhere, never eight.
        for (int stalls = 0; !path_->left.is_zero() && stalls < 8;) {
            const Rect before = path_->box();
            std::optional<SweepHit> hit = path_->run(path_->left);
            if (!hit) {
                return;
            }
            intent_ = intent_.scaled(1 - hit->fraction);
            hit->face = face_of_wall(*hit, path_->box());
            if (hit->face == Face::slope || on_diagonal_ ||
                !path_->nudge(*hit, rules_->corner_nudge, asked_)) {
                respond(*hit);
            }
            stalls = path_->box() == before ? stalls + 1 : 0;
        }
    }

private:
    [[nodiscard]] const Lattice& lattice() const { return path_->view().lattice(); }

    void respond(const SweepHit& hit) {
        path_->log(hit);
        if (rules_->is_pushed) {
            const Offset made = start_.offset_to(path_->box());
            intent_ = asked_.x != 0 ? Offset{asked_.x - made.x, 0} : Offset{0, asked_.y - made.y};
        }
        const bool was_bent = std::exchange(on_diagonal_, hit.face == Face::slope);
        const Offset projected = on_diagonal_
                                     ? along_diagonal(hit.obstacle)
                                     : across(was_bent ? intent_ : path_->left, hit.side());
        const Normal normal = normal_of(lattice(), hit.obstacle, hit.face);
        path_->left = rules_->stop || is_cornered(normal, projected) ? Offset{} : projected;
        last_wall_ = normal;
    }

    [[nodiscard]] bool is_cornered(Normal wall, Offset motion) const {
        // The tiles of one diagonal may differ by rounding.
        constexpr double same_wall = 1 - 1e-6;
        return wall.x * last_wall_.x + wall.y * last_wall_.y < same_wall &&
               static_cast<double>(motion.x) * lattice().x.subpixel() * last_wall_.x +
                       static_cast<double>(motion.y) * lattice().y.subpixel() * last_wall_.y <
                   0;
    }

    /// It ends outside the slope's line, so the whole leg is.
    [[nodiscard]] Offset along_diagonal(const Obstacle& slope) const {
        const Offset tangent{slope.rect.width(), slope.right_y - slope.left_y};
        const std::int64_t dx = rules_->is_pushed ? pushed_along(tangent) : projected_on(tangent);
        const Rect& box = path_->box();
        return {dx, slope.line_at(slope.leading_x(box) + dx) -
                        (slope.shape == ObstacleShape::floor_slope ? box.y1 : box.y0)};
    }

    // Both give the horizontal part.
    [[nodiscard]] std::int64_t projected_on(Offset tangent) const {
        const double run = static_cast<double>(tangent.x) * lattice().x.subpixel();
        const double rise = static_cast<double>(tangent.y) * lattice().y.subpixel();
        const double shared = static_cast<double>(intent_.x) * lattice().x.subpixel() * run +
                              static_cast<double>(intent_.y) * lattice().y.subpixel() * rise;
        return tangent.scaled(shared / (run * run + rise * rise)).x;
    }
    /// A push keeps its whole length, unless the wall is so square to it that it jams.
    [[nodiscard]] std::int64_t pushed_along(Offset tangent) const {
        const auto [ahead, aside] =
            intent_.x != 0 ? std::pair(tangent.x, tangent.y) : std::pair(tangent.y, tangent.x);
        if (std::abs(aside) > 2 * std::abs(ahead) + 2) {
            return 0;
        }
        if (intent_.y == 0) {
            return intent_.x;
        }
        // Only at 45 degrees is the line never rounded.
        const std::int64_t rounding = std::abs(ahead) == aside ? 0 : intent_.y > 0 ? 2 : -2;
        return (intent_.y + rounding) * aside / ahead;
    }

    MovePath* path_;
    const SlideRules* rules_;
    Rect start_;
    Offset asked_;
    Offset intent_; ///< The motion that is left, as it was before any wall turned it.
    bool on_diagonal_ = false;
    Normal last_wall_{};
};

} // namespace

SCREE_NOINLINE SCREE_FLATTEN void slide_top_down(MovePath& path, const SlideRules& rules) {
    SlideTopDown(path, rules).run();
}

} // namespace scree::detail
