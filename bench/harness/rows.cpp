#include "harness/rows.hpp"

#include "benchmarks.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

namespace bench {
namespace {

using Rows = std::vector<Row>;

constexpr std::size_t hundred_thousand = million / 10;

/// Adds rows that share a figure and a baseline. A subject has the baseline's count by default.
struct Comparison {
    Rows& rows;
    Figure figure;
    Baseline baseline;

    void operator()(const std::string& what, const Key& subject) const {
        rows.push_back({what, subject, figure, baseline});
    }
    void operator()(const std::string& what, std::string_view scene) const {
        (*this)(what, scree_key(scene, baseline.key.count));
    }
};

Comparison faster_than(Rows& rows, const std::string& label, const Key& key) {
    return {rows, Figure::speed, {label, key}};
}

Comparison dearer_than(Rows& rows, const std::string& label, const Key& key) {
    return {rows, Figure::cost, {label, key}};
}

Comparison dearer_each_than(Rows& rows, const std::string& label, const Key& key) {
    return {rows, Figure::cost_each, {label, key}};
}

Comparison faster_than_loop(Rows& rows, std::string_view scene, std::size_t count) {
    return faster_than(rows, scene == "loot" ? "its plain loop" : "the reference loop",
                       reference_key(scene, count));
}

void add_frame_rows(Rows& rows) {
    faster_than_loop(rows, "loot", million)("Step and read `loot`, 1M", "loot_frame");
    faster_than_loop(rows, "loot", hundred_thousand)("Step and read `loot`, 100,000", "loot_frame");
    faster_than_loop(rows, "rain", million)("Step and read `rain`, 1M", "rain_frame");
    faster_than_loop(rows, "rain", hundred_thousand)("Step and read `rain`, 100,000", "rain_frame");

    const auto rain = dearer_than(rows, "a step of `rain`", scree_key("rain", million));
    rain("`read_items`, 1M", "read_items");
    const auto loop = dearer_than(rows, "a step of its plain loop", reference_key("loot", million));
    loop("`for_each_item_batch`, 1M of `loot`", "read_batches");
}

void add_step_rows(Rows& rows) {
    constexpr std::array<std::pair<scree::Isa, const char*>, 5> isas{
        {{scree::Isa::avx512, "AVX-512"},
         {scree::Isa::avx2, "AVX2"},
         {scree::Isa::sse2, "SSE2"},
         {scree::Isa::neon, "NEON"},
         {scree::Isa::scalar, "scalar"}}};
    for (const std::string_view game : {"cavern", "dungeon", "barrage"}) {
        const auto plain =
            faster_than(rows, "its plain code", reference_key(game, hundred_thousand));
        for (const auto& [isa, name] : isas) {
            if (isa != widest_isa() && isa != scree::Isa::scalar) {
                plain('`' + std::string(game) + "`, " + name,
                      scree_key(game, hundred_thousand, isa));
            }
        }
    }
    for (const std::string_view scene : {"loot", "rain"}) {
        for (const auto& [isa, name] : isas) {
            faster_than_loop(rows, scene, million)('`' + std::string(scene) + "`, 1M, " + name,
                                                   scree_key(scene, million, isa));
        }
    }
    faster_than_loop(rows, "rain", million)("The streaming limit, 1M",
                                            Key{"rain", "streaming", million});
    faster_than_loop(rows, "loot", hundred_thousand)("`loot`, 100,000", "loot");
    faster_than_loop(rows, "rain", 1'000)("`rain`, 1,000", "rain");
    for (const std::string_view scene : {"settled", "fountain", "vacuum"}) {
        faster_than_loop(rows, scene, million)('`' + std::string(scene) + "`, 1M", scene);
    }
    faster_than(rows, "Box2D", {"rain", "box2d", hundred_thousand})("`rain`, 100,000", "rain");
    const auto chipmunk = faster_than(rows, "Chipmunk2D", {"rain", "chipmunk", hundred_thousand});
    chipmunk("`rain`, 100,000", "rain");
}

void add_harder_rain_rows(Rows& rows) {
    const auto tenth = dearer_than(rows, "`rain`, 100,000", scree_key("rain", hundred_thousand));
    tenth("`riders`", "riders");
    tenth("`rain` with 100 blasts a frame", "rain_blasts");

    const auto rain = dearer_than(rows, "`rain`, 1M", scree_key("rain", million));
    rain("`rain`, a tenth of the slabs sloped", "rain_slopes");
    rain("`rain`, 16 kinds", "rain_kinds");
    rain("`rain`, 1,000 magnets", "rain_magnets");
    rain("`rain`, tiles of 24", "rain_tiles_of_24");
    rain("Worst frame: growing to 1M", "worst_growth");
}

void add_scaling_rows(Rows& rows) {
    const auto rain = dearer_each_than(rows, "`rain`, 1M", scree_key("rain", million));
    rain("`rain`, 10M", scree_key(rain_name(10 * million), 10 * million));

    const auto beside_a_tenth = [&](const std::string& what, std::string_view scene,
                                    Figure figure) {
        rows.push_back({what, scree_key(scene, million), figure,
                        Baseline{"the same with 100,000", scree_key(scene, hundred_thousand)}});
    };
    beside_a_tenth("1M dropped on one tile", "pile", Figure::cost_each);
    beside_a_tenth("One tile edit among 1M", "tile_edit", Figure::cost);
    beside_a_tenth("Reading one screen among 1M", "screen", Figure::cost);
    const auto screen =
        dearer_than(rows, "the same without them", scree_key("screen", hundred_thousand));
    screen("Reading one screen, 900,000 flying elsewhere", scree_key("screen_others_fly", million));

    const auto magnets = dearer_than(rows, "256 of range 32", scree_key("magnets_256", 10'000));
    magnets("257 moving magnets, 8,400 x 2,400", "magnets_257");
    magnets("256 moving magnets, one of endless range", "magnets_endless");
    const auto lifts = dearer_than(rows, "256 lifts", scree_key("lifts_256", 10'000));
    lifts("257 lifts, 8,400 x 2,400", "lifts_257");
    const auto small_rain = dearer_than(rows, "the same without them", scree_key("rain", 1'000));
    small_rain("`rain`, 1,000, and 10,000 kinds with no items", "rain_idle_kinds");
}

void add_thread_rows(Rows& rows) {
    const auto two_threads = [&](const std::string& what, std::size_t count) {
        faster_than(rows, "one thread", scree_key("rain", count))(what, "rain_two_threads");
    };
    two_threads("`rain`, 1M, two threads", million);
    two_threads("`rain`, 10,000, two threads", 10'000);
    two_threads("`rain`, 1,000, two threads", 1'000);
    const auto two = faster_than(rows, "two threads", scree_key("rain_two_threads", million));
    two("`rain`, 1M, eight threads", "rain_eight_threads");
}

void add_actor_rows(Rows& rows) {
    faster_than(rows, "the reference sweep", reference_key("dash", 10'000))("`dash`", "dash");

    const auto batch =
        dearer_than(rows, "`walk`, `move_bodies`", scree_key("walk_batched", 10'000));
    batch("`walk` with snap, step and nudge, `move_bodies`", "walk_assisted_batched");
    batch("The same on hills, `move_bodies`", "walk_hills_batched");
    batch("`walk` with `Response::stop`, `move_bodies`", "walk_stop_batched");

    const auto walk = dearer_than(rows, "`walk`, `move_body`", scree_key("walk", 10'000));
    walk("`walk` with snap, step and nudge, `move_body`", "walk_assisted");
    walk("`walk` with `Response::stop`, `move_body`", "walk_stop");
    walk("`crowd`", "crowd");

    const auto crowd = dearer_each_than(rows, "`crowd`, 1,000", scree_key("crowd", 1'000));
    crowd("`crowd`, 100,000", scree_key("crowd", hundred_thousand));
    rows.push_back(
        {"Worst frame: a huge solid in `crowd`", scree_key("huge_solid", 10'000), Figure::time});
}

void add_horde_rows(Rows& rows) {
    const auto horde =
        dearer_each_than(rows, "`horde` as agents", scree_key("agents_horde", hundred_thousand));
    horde("The same with the default `path_range`", "agents_paths");
    horde("10,000 agents from one spot", scree_key("agents_one_spot", 10'000));
    const auto grid = faster_than(rows, "its plain grid", reference_key("shots", hundred_thousand));
    grid("`shots`, 100,000", "shots");
}

void add_world_rows(Rows& rows) {
    dearer_than(rows, "`loot`", scree_key("loot", million))("`loot`, 1M, a third under water",
                                                            "loot_flooded");
    const auto rain = dearer_than(rows, "`rain`, 100,000", scree_key("rain", hundred_thousand));
    rain("100,000 items on belts", "belts");
    rows.push_back(
        {"100,000 items afloat or sunk", scree_key("pond", hundred_thousand), Figure::time});
    dearer_than(rows, "`walk`, `move_bodies`", scree_key("walk_batched", 10'000))(
        "`walk` among two kinds of selective wall", "walk_selective");
    faster_than(rows, "building it anew", scree_key("build_anew", 10'000))(
        "`scroll` and `set_tiles`, 512 x 512, 10,000 items", "scroll");
}

void add_candidate_rows(Rows& rows) {
    const auto batch_of = [&](std::size_t count, const char* layout, std::string_view scene) {
        const auto loop = faster_than(rows, "testing one by one", reference_key(scene, count));
        loop("Batched test and sort, " + std::to_string(count) + layout, scene);
    };
    for (const std::size_t count : {1U, 3U, 8U, 32U}) {
        batch_of(count, " in a row", "candidates_row");
    }
    for (const std::size_t count : {8U, 32U, 128U}) {
        batch_of(count, " strewn", "candidates");
    }
}

void add_state_rows(Rows& rows) {
    const auto frame = dearer_than(rows, "a frame alone", scree_key("rollback_frame", 10'000));
    frame("Save, restore and a frame: 10,000 items, 1,000 actors", "rollback");
    faster_than(rows, "the same with a save", scree_key("rollback", 10'000))(
        "Snapshot, rewind and a frame: the same world", "rewind");
    faster_than(rows, "the same with a save", scree_key("rollback_large", 100))(
        "The same on 8,400 x 2,400, with 100 items", "rewind_large");
    rows.push_back({"Save, 1M items", scree_key("save", million), Figure::time});
    rows.push_back({"Restore, 1M items", scree_key("restore", million), Figure::time});
    rows.push_back(
        {"Memory an item, `settled`", scree_key("memory_settled", million), Figure::bytes});
    rows.push_back(
        {"Memory a tile, 8,400 x 2,400", scree_key("memory_tiles", 8'400), Figure::bytes});
}

void add_level_rows(Rows& rows) {
    for (const char* format : {"text", "csv", "tmx_csv", "tmx_zlib", "tmx_zstd", "tmj", "ldtk"}) {
        const auto tenth = dearer_each_than(rows, "1M cells", {"load", format, million});
        tenth("Loading 10M cells, `" + std::string(format) + '`',
              Key{"load_huge", format, 10 * million});
    }
}

} // namespace

std::vector<Row> table_rows() {
    Rows rows = headline_rows();
    std::ranges::move(explosion_rows(), std::back_inserter(rows));
    add_frame_rows(rows);
    add_step_rows(rows);
    add_harder_rain_rows(rows);
    add_scaling_rows(rows);
    add_thread_rows(rows);
    add_actor_rows(rows);
    add_horde_rows(rows);
    add_world_rows(rows);
    add_candidate_rows(rows);
    add_state_rows(rows);
    add_level_rows(rows);
    return rows;
}

} // namespace bench
