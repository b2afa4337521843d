#include "items/step/targets.hpp"

namespace scree::detail {

Targets::Targets(const CollisionWorld& world, Layers layers, std::size_t shots, ThreadPool* pool)
    : kernels_(&world.kernels()), layers_(layers) {
    const auto source_of = [&](BodyType type) {
        return (world.boxes(type).layers() & layers) != 0
                   ? Source{&world.boxes(type), world.grid_of(type, layers, shots, pool)}
                   : Source{};
    };
    sources_ = {source_of(BodyType::actor), source_of(BodyType::sensor)};
}

void Targets::find_near(Point size, const CornerLanes& from, const FlightLanes& to,
                        std::size_t count, LaneBits& near) const {
    for (const auto& [index, grid] : sources_) {
        if (grid != nullptr) {
            for (const GridLevel& level : grid->levels()) {
                kernels_->cull_paths(level, size.x, size.y, from, to, count, near.bytes);
            }
        } else if (index != nullptr) {
            std::ranges::fill(near.bytes, 0xFF);
        }
    }
}

SCREE_NOINLINE SCREE_FLATTEN void Targets::visit(const Rect& area, VisitorRef visit) const {
    const auto visit_body = [&](const Rect& rect, std::uint64_t id) {
        return visit(Obstacle::of_body(rect, id, ObstacleShape::box));
    };
    for (const auto& [index, grid] : sources_) {
        if (grid != nullptr) {
            grid->visit(area, [&](const GridBox& box) { return visit_body(rect_of(box), box.id); });
        } else if (index != nullptr) {
            index->visit(area, layers_,
                         [&](const IndexedBox& box) { return visit_body(box.rect, box.id); });
        }
    }
}

} // namespace scree::detail
