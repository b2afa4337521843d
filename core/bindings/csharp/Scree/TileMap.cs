using System;
using System.Text;

namespace Scree;

/// <summary>A grid of tiles that can only be read. Outside its bounds, all is empty.</summary>
public class ReadOnlyTileMap
{
    internal ReadOnlyTileMap(TileMapHandle handle) => Handle = handle;

    internal TileMapHandle Handle { get; }

    public CellRect Bounds => Native.TileMapBounds(Handle, out CellRect bounds).Then(bounds);
    public Vec2 TileSize => Native.TileMapTileSize(Handle, out Vec2 size).Then(size);

    public Tile Get(Cell cell) => Native.TileMapGet(Handle, cell, out Tile tile).Then(tile);

    /// <summary>The cell that holds a point, in bounds or not.</summary>
    public Cell CellAt(Vec2 point) => Native.TileMapCellAt(Handle, point, out Cell cell).Then(cell);

    /// <summary>The cells that a box overlaps, in bounds or not.</summary>
    public CellRect CellsIn(Box box) => Native.TileMapCellsIn(Handle, box, out CellRect cells).Then(cells);

    /// <summary>The area that a cell covers, in bounds or not.</summary>
    public Box BoxOf(Cell cell) => Native.TileMapBoxOf(Handle, cell, out Box box).Then(box);

    /// <summary>Whether both have the same bounds, tile size and tiles.</summary>
    public bool ContentEquals(ReadOnlyTileMap other) =>
        Native.TileMapEquals(Handle, HandleOf(other, nameof(other)), out byte same).Then(same) != 0;

    public TileMap Copy() => new(Native.TileMapCopy(Handle, out TileMapHandle copy).Then(copy));

    internal static TileMapHandle HandleOf(ReadOnlyTileMap map, string name) =>
        map?.Handle ?? throw new ArgumentNullException(name);
}

/// <summary>A grid of tiles. Cell (c, r) starts at (c * tile width, r * tile height).</summary>
public sealed class TileMap : ReadOnlyTileMap, IDisposable
{
    /// <summary>An empty map. The bounds may start below zero.</summary>
    public TileMap(CellRect bounds, Vec2 tileSize)
        : base(Native.TileMapCreate(bounds, tileSize, out TileMapHandle map).Then(map)) { }

    internal TileMap(TileMapHandle handle) : base(handle) { }

    /// <summary>. is empty, # solid, = one-way, and / and \ are slopes. White space parts rows.</summary>
    public static unsafe TileMap FromText(string text, Vec2 tileSize)
    {
        if ((text ?? throw new ArgumentNullException(nameof(text))).Contains('\0'))
        {
            throw new ScreeException("the map text has a null character, which is no tile");
        }
        fixed (byte* letters = Encoding.UTF8.GetBytes(text + '\0'))
        {
            return new(Native.TileMapFromText(letters, tileSize, out TileMapHandle map).Then(map));
        }
    }

    public void Set(Cell cell, Tile tile) => Native.TileMapSet(Handle, cell, tile).Check();
    public void Fill(CellRect cells, Tile tile) => Native.TileMapFill(Handle, cells, tile).Check();

    public void Dispose() => Handle.Dispose();
}
