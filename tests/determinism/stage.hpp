#pragma once

#include "digest.hpp"

#include <scree/scree.hpp>

#include <cstdint>
#include <set>
#include <string_view>

namespace scripted {

inline constexpr int columns = 256;
inline constexpr int rows = 96;

struct LevelDef {
    scree::Cell first{};
    scree::Vec2 tile_size{};
    scree::Vec2 gravity{}; ///< In tiles.
    int items = 0;
    int agents = 0; ///< All but a few hundred come for the last frames only.
    int frames = 0;
    bool has_materials = false; ///< It also scrolls.
};

/// What a game leaves behind: its hash, and the names of the situations that it met.
struct Record {
    Digest digest;
    std::set<std::string_view> seen;

    void note(std::string_view situation, bool happened) {
        if (happened) {
            seen.insert(situation);
        }
    }
};

/// A level's geometry and its dice. The script measures in tiles from the map's first cell.
///
/// Draw at most once in a statement, or inside braces: compilers order arguments differently.
class Stage {
public:
    explicit Stage(const LevelDef& def) : def_(def) {}

    [[nodiscard]] const LevelDef& def() const { return def_; }
    [[nodiscard]] scree::Cell cell(int column, int row) const {
        return def_.first + scree::Cell{column, row};
    }
    [[nodiscard]] float length(float tiles) const { return tiles * def_.tile_size.x; }
    [[nodiscard]] scree::Vec2 span(scree::Vec2 tiles) const {
        return {tiles.x * def_.tile_size.x, tiles.y * def_.tile_size.y};
    }
    [[nodiscard]] scree::Vec2 at(scree::Vec2 tiles) const {
        return span(tiles + scree::Vec2{static_cast<float>(def_.first.column),
                                        static_cast<float>(def_.first.row)});
    }

    int below(int bound) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<int>((state_ >> 33U) % static_cast<std::uint64_t>(bound));
    }
    float between(float least, float most) {
        return least + (most - least) * static_cast<float>(below(10'001)) / 10'000;
    }
    scree::Cell any_cell() { return def_.first + scree::Cell{below(columns - 8), below(rows - 8)}; }
    scree::Vec2 any_point() { return at({between(0, columns), between(0, rows)}); }
    scree::Vec2 any_motion(float most) {
        return span({between(-most, most), between(-most, most)});
    }
    scree::Box any_box(float most) {
        return {any_point(), span({between(0.1F, most), between(0.1F, most)})};
    }
    template <class List> auto& any_of(List& list) {
        return list[static_cast<std::size_t>(below(static_cast<int>(list.size())))];
    }

private:
    LevelDef def_;
    std::uint64_t state_ = 1;
};

} // namespace scripted
