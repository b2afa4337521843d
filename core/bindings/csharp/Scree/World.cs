using System;

namespace Scree;

/// <summary>
/// A tile map with its items, magnets, bodies and agents. Bad input throws <see cref="ScreeException"/>
/// and changes nothing. A stale id is no error where a call returns a bool or may return null.
/// </summary>
public sealed unsafe partial class World : IDisposable
{
    private readonly WorldHandle _handle;
    private readonly EventBuffer<ItemEvent> _itemEvents = new(Native.WorldItemEvents);
    private readonly EventBuffer<BodyEvent> _bodyEvents = new(Native.WorldBodyEvents);
    private readonly EventBuffer<ItemHit> _itemHits = new(Native.WorldItemHits);

    /// <summary>It copies the map.</summary>
    public World(ReadOnlyTileMap tiles, WorldDef? def = null)
    {
        WorldDef given = def ?? new();
        Native.WorldCreate(ReadOnlyTileMap.HandleOf(tiles, nameof(tiles)), &given, out _handle).Check();
        Tiles = new ReadOnlyTileMap(TileMapHandle.LentBy(_handle));
    }

    public void Dispose()
    {
        Tiles.Handle.Dispose();
        _handle.Dispose();
    }

    /// <summary>Those that this CPU can run, narrowest first. The default is the last.</summary>
    public static Isa[] SupportedIsas()
    {
        var isas = new Isa[Native.SupportedIsas(null, 0, out nuint count).Then(count)];
        fixed (Isa* first = isas)
        {
            return Native.SupportedIsas(first, count, out _).Then(isas);
        }
    }

    public Isa Isa => Native.WorldIsa(_handle, out Isa isa).Then(isa);

    /// <summary>All that the world reaches. Reading this area gives every item.</summary>
    public Box Extent => Native.WorldExtent(_handle, out Box extent).Then(extent);

    public Vec2 Gravity
    {
        get => Native.WorldGravity(_handle, out Vec2 gravity).Then(gravity);
        set => Native.WorldSetGravity(_handle, value).Check();
    }

    /// <summary>It follows every change to the tiles, and is disposed of with the world.</summary>
    public ReadOnlyTileMap Tiles { get; }

    public void SetTile(Cell cell, Tile tile) => Native.WorldSetTile(_handle, cell, tile).Check();
    public void FillTiles(CellRect cells, Tile tile) => Native.WorldFillTiles(_handle, cells, tile).Check();

    /// <summary>One tile for each cell, row by row.</summary>
    public void SetTiles(CellRect cells, ReadOnlySpan<Tile> tiles)
    {
        fixed (Tile* first = tiles)
        {
            Native.WorldSetTiles(_handle, cells, first, (nuint)tiles.Length).Check();
        }
    }

    /// <summary>Gives the tiles with that tag their physics.</summary>
    public void SetMaterial(byte tag, MaterialDef def) => Native.WorldSetMaterial(_handle, tag, &def).Check();

    public MaterialDef Material(byte tag)
    {
        var def = new MaterialDef();
        return Native.WorldMaterial(_handle, tag, ref def).Then(def);
    }

    /// <summary>Moves everything by whole tiles, and keeps the bounds.</summary>
    public void Scroll(Cell by) => Native.WorldScroll(_handle, by).Check();

    /// <summary>Ends the frame: advances agents and items by 0 to 10 seconds, and publishes events.</summary>
    public void Step(float dt) => Native.WorldStep(_handle, dt).Check();

    /// <summary>The last step's, ordered by id. The span lasts until the next step.</summary>
    public ReadOnlySpan<ItemEvent> ItemEvents() => _itemEvents.Read(_handle);

    /// <inheritdoc cref="ItemEvents"/>
    public ReadOnlySpan<BodyEvent> BodyEvents() => _bodyEvents.Read(_handle);

    /// <summary>What items hit in the last step, by item and then by time. It lasts as long.</summary>
    public ReadOnlySpan<ItemHit> ItemHits() => _itemHits.Read(_handle);
}
