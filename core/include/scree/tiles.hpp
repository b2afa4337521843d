#pragma once

#include <scree/export.hpp>
#include <scree/geometry.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

namespace scree {
namespace detail {
class TileGrid;
class TileLayer;
} // namespace detail

/// A side of a cell, as on the screen.
enum class Side { top, bottom, left, right };

/// What fills one cell: a shape and a tag. `Tile{}` is empty.
class SCREE_API Tile {
public:
    enum class Shape : std::uint8_t {
        empty,
        solid,
        one_way, ///< At the cell's top.
        floor,
        ceiling,
        one_way_bottom,
        one_way_left,
        one_way_right
    };

    constexpr Tile() = default;

    [[nodiscard]] static constexpr Tile solid() { return {Shape::solid, 1, 1}; }

    /// A surface along the cell's top that stops only what comes down from at or above it.
    [[nodiscard]] static constexpr Tile one_way() { return {Shape::one_way, 1, 1}; }

    /// A surface along that side of the cell, which stops only what would enter the cell there.
    [[nodiscard]] static Tile one_way(Side stops_at);

    /// Filled from the bottom up to these shares (0 to 1) of the cell's height at each side.
    /// (0, 0) gives the empty tile and (1, 1) the solid one.
    ///
    /// An actor rests on the highest point under its width, and a move with a downward part follows
    /// an unbroken floor down. Where a floor and a ceiling close in, it stops as at a wall.
    [[nodiscard]] static Tile floor(float left, float right);

    /// The same, filled from the top down.
    [[nodiscard]] static Tile ceiling(float left, float right);

    /// A copy with that tag, which picks its material and can mean what the game likes: spikes, a
    /// ladder. Empty tiles keep a tag too.
    [[nodiscard]] constexpr Tile with_tag(std::uint8_t tag) const {
        Tile tagged = *this;
        tagged.tag_ = tag;
        return tagged;
    }

    [[nodiscard]] constexpr std::uint8_t tag() const { return tag_; }
    [[nodiscard]] constexpr Shape shape() const { return shape_; }
    [[nodiscard]] constexpr bool is_empty() const { return shape_ == Shape::empty; }

    /// The filled share at each side: 0 when empty, 1 when solid or one-way.
    [[nodiscard]] constexpr float left_height() const { return left_; }
    [[nodiscard]] constexpr float right_height() const { return right_; }

    /// Includes the tag.
    friend constexpr auto operator<=>(const Tile&, const Tile&) = default;

private:
    constexpr Tile(Shape shape, float left, float right)
        : shape_(shape), left_(left), right_(right) {}
    static Tile partial(Shape shape, float left, float right);

    Shape shape_ = Shape::empty;
    std::uint8_t tag_ = 0;
    float left_ = 0;
    float right_ = 0;
};

SCREE_BEGIN_EXPORTED_CLASS
/// A grid of tiles. Cell (c, r) starts at (c * tile width, r * tile height); outside is empty.
///
/// Limits: 1 to 16,384 cells a side, indexes within +-2^20, tile sides from 2^-10 to 2^12, and
/// 65,536 different tiles (shape, heights and tag) at a time. A moved-from map throws Error.
class SCREE_API TileMap {
public:
    /// An empty map. The bounds may start below zero.
    TileMap(CellRect bounds, Vec2 tile_size);

    /// `.` is empty, `#` solid, `=` one-way, and `/` and `\` are floor slopes. White space parts
    /// the rows, which must be of one length. The first cell is (0, 0).
    [[nodiscard]] static TileMap from_text(std::string_view text, Vec2 tile_size);

    TileMap(const TileMap& other);
    TileMap(TileMap&& other) noexcept;
    TileMap& operator=(const TileMap& other);
    TileMap& operator=(TileMap&& other) noexcept;
    ~TileMap();

    [[nodiscard]] Tile get(Cell cell) const;

    /// Writing outside the bounds throws Error.
    void set(Cell cell, Tile tile);
    void fill(CellRect cells, Tile tile);

    [[nodiscard]] CellRect bounds() const;
    [[nodiscard]] Vec2 tile_size() const;

    /// The cell that holds a point, in bounds or not. A grid line belongs to the cell after it.
    [[nodiscard]] Cell cell_at(Vec2 point) const;

    /// The cells that a box overlaps, in bounds or not.
    [[nodiscard]] CellRect cells_in(Box box) const;

    /// The area that a cell covers, in bounds or not.
    [[nodiscard]] Box box_of(Cell cell) const;

    /// The same bounds, tile size and tiles.
    [[nodiscard]] bool operator==(const TileMap& other) const;

private:
    friend class detail::TileGrid;
    friend class detail::TileLayer;
    [[nodiscard]] detail::TileGrid& grid() const;

    std::unique_ptr<detail::TileGrid> grid_;
};
SCREE_END_EXPORTED_CLASS

} // namespace scree

template <> struct std::hash<scree::Tile> {
    std::size_t operator()(scree::Tile tile) const noexcept {
        return scree::detail::hash_fields(tile.shape(), tile.tag(), tile.left_height(),
                                          tile.right_height());
    }
};
