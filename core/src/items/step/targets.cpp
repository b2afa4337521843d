#include "items/step/targets.hpp"

namespace scree::detail {

Targets::Targets(const CollisionWorld& world, Layers layers, std::size_t shots, ThreadPool* pool)
    : kernels_(&world.kernels()),
      agents_((world.agents().layers() & layers) != 0 ? &world.agents() : nullptr),
      layers_(layers) {
    const auto source_of = [&](BodyType type) {
        return (world.boxes(type).layers() & layers) != 0
                   ? Source{&world.boxes(type), world.grid_of(type, layers, shots, pool)}
                   : Source{};
    };
    sources_ = {source_of(BodyType::actor), source_of(BodyType::sensor)};
}

void Targets::find_near(Point size, const CornerLanes& from, const FlightLanes& to,
                        std::size_t count, LaneBits& near) const {
    const auto cull = [&](const BoxGrid& grid) {
        for (const GridLevel& level : grid.levels()) {
            if ((level.layers & layers_) != 0) {
                kernels_->cull_paths(grid.boxes(), level, size.x, size.y, from, to, count,
                                     near.bytes);
            }
        }
    };
    if (agents_ != nullptr) {
        cull(agents_->grid()); // The step has just sorted them.
    }
    for (const auto& [index, grid] : sources_) {
        if (grid != nullptr) {
            cull(*grid);
        } else if (index != nullptr) {
            std::ranges::fill(near.bytes, 0xFF);
        }
    }
}

SCREE_NOINLINE SCREE_FLATTEN void Targets::visit(const Rect& area, VisitorRef visit) const {
    const auto visit_body = [&](const Rect& rect, std::uint64_t id) {
        return visit(Obstacle::of_body(rect, id, ObstacleShape::box));
    };
    const auto visit_in = [&](const BoxGrid& grid) {
        grid.visit(area, layers_,
                   [&](std::uint32_t at) { return visit_body(grid.rect_of(at), grid.id_of(at)); });
    };
    if (agents_ != nullptr) {
        visit_in(agents_->grid());
    }
    for (const auto& [index, grid] : sources_) {
        if (grid != nullptr) {
            visit_in(*grid);
        } else if (index != nullptr) {
            index->visit(area, layers_,
                         [&](const IndexedBox& box) { return visit_body(box.rect, box.id); });
        }
    }
}

} // namespace scree::detail
