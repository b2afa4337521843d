// Each kernel alone, on data that fits the cache. These use the internals.

#include "benchmarks.hpp"
#include "kernels/dispatch.hpp"

#include <scenes/scene.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace bench {
namespace {

namespace detail = scree::detail;
using detail::Kernels;
using scenes::dt;
using scree::Vec2;

/// A tile of 16 units has 2^16 lattice steps.
constexpr float subpixels_per_unit = 4096;

std::int32_t to_subpixels(float units) {
    return static_cast<std::int32_t>(std::lround(units * subpixels_per_unit));
}

std::vector<scree::ItemDef> rain_in(const scree::TileMap& tiles, const Run& run) {
    scenes::Random random(1);
    return scenes::rain_items(tiles, run.count(), random);
}

/// Calls `visit(page, lanes in use)` for each page of `lanes` that `count` items fill.
template <std::invocable<std::size_t, std::size_t> Visit>
void for_each_page(std::size_t count, std::size_t lanes, Visit&& visit) {
    for (std::size_t page = 0; page * lanes < count; ++page) {
        visit(page, std::min(lanes, count - page * lanes));
    }
}

/// A byte holds 8 columns of a row, and a strip of `stride` rows starts every 4 columns.
std::vector<std::uint8_t> strips_of(const scree::TileMap& tiles, int stride) {
    std::vector<std::uint8_t> strips;
    for (int first = 0; first < tiles.bounds().width; first += 4) {
        for (int row = 0; row < stride; ++row) {
            unsigned bits = 0;
            for (int column = first + 7; column >= first; --column) {
                bits = bits << 1U | (tiles.get({column, row}).is_empty() ? 0U : 1U);
            }
            strips.push_back(static_cast<std::uint8_t>(bits));
        }
    }
    return strips;
}

detail::FlightJob flight_job(scree::CellRect bounds) {
    detail::FlightJob job{};
    job.ballistics.upright = true;
    job.ballistics.delta_vy = scenes::gravity * dt;
    job.ballistics.fall_cap = scenes::max_fall_speed;
    job.ballistics.travel_x = job.ballistics.travel_y = subpixels_per_unit * dt;
    job.whole_cells = true;
    job.extent_x = job.extent_y = to_subpixels(4) - 1;
    job.greatest_cell = (bounds.height - 1) << 16 | (bounds.width - 1);
    job.strip_stride = bounds.height + 4;
    return job;
}

/// Nothing stops the flagged items, so they fly on through the slabs.
void time_fly(Run& run, const Kernels& kernels) {
    constexpr std::size_t lanes = detail::flight_lanes;
    const scree::TileMap tiles = scenes::cave();
    detail::FlightJob job = flight_job(tiles.bounds());
    const std::vector<std::uint8_t> strips = strips_of(tiles, job.strip_stride);
    job.tile_bitmap = strips.data();

    // The spare page is only fetched ahead.
    std::vector<detail::FlightLanes> start(run.count() / lanes + 2);
    for (const scree::ItemDef& item : rain_in(tiles, run)) {
        detail::FlightLanes& page = start[item.user_data / lanes];
        const std::size_t lane = item.user_data % lanes;
        page.x[lane] = to_subpixels(item.center.x - 2);
        page.y[lane] = to_subpixels(item.center.y - 2);
        page.vx[lane] = item.velocity.x;
        page.vy[lane] = item.velocity.y;
    }
    const std::array<std::uint8_t, lanes / 8> no_rechecks{};
    detail::FlightResult result{};
    while (run.wants_sample()) {
        std::vector<detail::FlightLanes> pages = start;
        std::size_t flagged = 0;
        run.time(rain_frames, [&] {
            for_each_page(run.count(), lanes, [&](std::size_t page, std::size_t count) {
                flagged += kernels.fly(job, pages[page], count, no_rechecks.data(), pages[page + 1],
                                       result);
            });
        });
        expect(pages[0].vy[0] - start[0].vy[0] > 489, "the items fell for half a second");
        expect(flagged > run.count() / 10 && flagged < run.count() * 2, "a few paths met slabs");
        run.report("flagged", flagged);
    }
}

void time_chase(Run& run, const Kernels& kernels) {
    constexpr std::size_t lanes = detail::chase_lanes;
    std::vector<detail::ChaseLanes> start(run.count() / lanes + 1);
    const Vec2 target{8192, 4096};
    constexpr float pickup_range = 2000;
    std::size_t expected = 0;
    for (const scree::ItemDef& item : rain_in(scenes::cave(), run)) {
        start[item.user_data / lanes].x[item.user_data % lanes] = to_subpixels(item.center.x);
        start[item.user_data / lanes].y[item.user_data % lanes] = to_subpixels(item.center.y);
        const Vec2 apart = item.center - target;
        expected += std::hypot(apart.x, apart.y) <= pickup_range + 10 * rain_frames ? 1U : 0U;
    }
    const detail::ChaseJob job{.target_x = to_subpixels(target.x),
                               .target_y = to_subpixels(target.y),
                               .subpixel_x = 1 / subpixels_per_unit,
                               .subpixel_y = 1 / subpixels_per_unit,
                               .travel = 10,
                               .arrival_range = pickup_range + 10,
                               .release_range = scree::forever};
    detail::ChaseLanes before{};
    while (run.wants_sample()) {
        std::vector<detail::ChaseLanes> pages = start;
        std::vector<std::uint64_t> masks(pages.size());
        run.time(rain_frames, [&] {
            for_each_page(run.count(), lanes, [&](std::size_t page, std::size_t count) {
                masks[page] = kernels
                                  .chase(job, pages[page], count,
                                         pages[std::min(page + 4, pages.size() - 1)], before)
                                  .arrived
                              << (lanes - count);
            });
        });
        std::size_t arrived = 0;
        for (const std::uint64_t mask : masks) {
            arrived += static_cast<std::size_t>(std::popcount(mask));
        }
        expect(arrived == expected, "the items within reach arrived");
        run.report("arrived", arrived);
    }
}

void time_pick(Run& run, const Kernels& kernels) {
    constexpr std::size_t lanes = detail::flight_lanes;
    const detail::PointRange quarter{0, 0, to_subpixels(8192), to_subpixels(4096)};
    std::vector<std::int32_t> x(run.count() + 16);
    std::vector<std::int32_t> y = x;
    std::size_t expected = 0;
    for (const scree::ItemDef& item : rain_in(scenes::cave(), run)) {
        const std::size_t i = item.user_data;
        x[i] = to_subpixels(item.center.x);
        y[i] = to_subpixels(item.center.y);
        expected += x[i] <= quarter.max_x && y[i] <= quarter.max_y ? 1U : 0U;
    }
    detail::LaneList list{};
    while (run.wants_sample()) {
        std::size_t picked = 0;
        run.time(rain_frames, [&] {
            picked = 0;
            for_each_page(run.count(), lanes, [&](std::size_t page, std::size_t count) {
                picked += kernels.pick(quarter, &x[page * lanes], &y[page * lanes], count, list);
            });
        });
        expect(picked == expected, "the points in the range were picked");
        run.report("picked", picked);
    }
}

/// Bands three columns wide that slant across 16 rows. `count` of them make a call.
void time_corridor(Run& run, const Kernels& kernels) {
    constexpr int rows = 16;
    const scree::TileMap tiles = scenes::cave();
    const int stride = tiles.bounds().height + 32;
    const std::vector<std::uint8_t> strips = strips_of(tiles, stride);
    const detail::CorridorJob job{.rows = rows,
                                  .strip_offsets = {2 * stride, 4 * stride, 4 * stride},
                                  .start = 0,
                                  .end = 3,
                                  .per_row = 1,
                                  .first_column = 0,
                                  .end_column = 24};
    scenes::Random random(1);
    std::vector<const std::uint8_t*> corners;
    int expected = 0;
    while (corners.size() < run.count()) {
        const scree::Cell corner{4 * random.between(0, 248), random.between(0, 490)};
        corners.push_back(strips.data() + corner.column / 4 * stride + corner.row);
        for (int row = 0; row < rows; ++row) {
            const auto is_filled = [&](int column) {
                return !tiles.get(corner + scree::Cell{row + column, row}).is_empty();
            };
            expected += is_filled(0) || is_filled(1) || is_filled(2) ? 1 : 0;
        }
    }
    detail::CorridorRows marked{};
    std::vector<std::uint32_t> found(corners.size());
    while (run.wants_sample()) {
        run.time(rain_frames, [&] {
            std::transform(
                corners.begin(), corners.end(), found.begin(),
                [&](const std::uint8_t* at) { return kernels.corridor(job, at, marked); });
        });
        const int total =
            std::accumulate(found.begin(), found.end(), 0,
                            [](int sum, std::uint32_t bits) { return sum + std::popcount(bits); });
        expect(total == expected, "the rows with a tile in the band were found");
        run.report("rows", static_cast<std::size_t>(total));
    }
}

void add_kernel(Suite& suite, std::string_view name, std::size_t count,
                void (*benchmark)(Run&, const Kernels&)) {
    for (const scree::Isa isa : scree::supported_isas()) {
        suite.add(scree_key(name, count, isa),
                  [=](Run& run) { benchmark(run, *detail::kernels_for(isa)); });
    }
}

} // namespace

void add_kernel_benchmarks(Suite& suite) {
    add_kernel(suite, "kernel_fly", 16'384, time_fly);
    add_kernel(suite, "kernel_chase", 16'384, time_chase);
    add_kernel(suite, "kernel_pick", 16'384, time_pick);
    add_kernel(suite, "kernel_corridor", 16'384, time_corridor);
}

} // namespace bench
