using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Scree;

/// <summary>An object or entity that is not collision: a spawn point, a door, a coin.</summary>
/// <param name="Name">Tiled's object name, or LDtk's entity identifier.</param>
/// <param name="ClassName">Tiled's class, or LDtk's entity identifier.</param>
/// <param name="Box">The upright bounds. A point has no size.</param>
/// <param name="Properties">Custom values as text: "true", "3". Lists and records are JSON.</param>
/// <param name="Layer">The name of the layer that holds it.</param>
/// <param name="Id">What a reference to it holds: Tiled's object id as text, or LDtk's iid.</param>
/// <param name="Points">The corners of a polygon or polyline.</param>
public sealed record Marker(
    string Name, string ClassName, Box Box, IReadOnlyDictionary<string, string> Properties,
    string Layer, string Id, IReadOnlyList<Vec2> Points);

/// <summary>A level's collision and markers. Disposing it frees only its tiles.</summary>
public sealed unsafe class Level : IDisposable
{
    private Level(NativeLevel* level)
    {
        using var lent = new TileMapHandle(level->Tiles);
        Tiles = new ReadOnlyTileMap(lent).Copy();
        Boxes = ListOf(level->BoxCount, i => *level->Boxes[i]);
        Markers = ListOf(level->MarkerCount, i => MarkerOf(*level->Markers[i]));
        Warnings = ListOf(level->WarningCount, i => TextOf(level->Warnings[i]));
        WorldPosition = level->WorldPosition;
    }

    /// <summary>Cells keep the editor's column and row numbers.</summary>
    public TileMap Tiles { get; }

    /// <summary>Solid and one-way bodies, for <see cref="World.AddBody"/>.</summary>
    public IReadOnlyList<BodyDef> Boxes { get; }

    public IReadOnlyList<Marker> Markers { get; }

    /// <summary>What was guessed, changed or left out.</summary>
    public IReadOnlyList<string> Warnings { get; }

    /// <summary>Where the level's (0, 0) lies in its LDtk or Tiled world.</summary>
    public Vec2 WorldPosition { get; }

    /// <summary>
    /// Reads a Tiled map, an LDtk project or level, a CSV or a text grid, with the files that it names.
    /// </summary>
    /// <exception cref="ScreeException">A file is missing, damaged, ambiguous or too large.</exception>
    public static Level Load(string path, LevelOptions? options = null)
    {
        options ??= new LevelOptions();
        using var request = new LevelRequest(path ?? throw new ArgumentNullException(nameof(path)), options);
        NativeLevel* level = request.Load();
        while (level->WantedFileCount > 0)
        {
            request.ReadFiles(ListOf(level->WantedFileCount, i => TextOf(level->WantedFiles[i])));
            level = request.Load();
        }
        if (options.Classify is { } classify)
        {
            SourceTile[] sources = ListOf(level->SourceTileCount, i => SourceTileOf(*level->SourceTiles[i]));
            level = request.Load(sources.Select(classify).ToArray());
        }
        return new Level(level);
    }

    public void Dispose() => Tiles.Dispose();

    private static T[] ListOf<T>(uint count, Func<int, T> element) =>
        Enumerable.Range(0, (int)count).Select(element).ToArray();

    private static string TextOf(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

    private static Dictionary<string, string> PropertiesOf(NativeProperty* list, uint count)
    {
        var properties = new Dictionary<string, string>();
        foreach (NativeProperty property in new ReadOnlySpan<NativeProperty>(list, (int)count))
        {
            properties[TextOf(property.Name)] = TextOf(property.Value);
        }
        return properties;
    }

    private static Marker MarkerOf(NativeMarker marker) => new(
        TextOf(marker.Name), TextOf(marker.ClassName), marker.Box,
        PropertiesOf(marker.Properties, marker.PropertyCount), TextOf(marker.Layer), TextOf(marker.Id),
        new ReadOnlySpan<Vec2>(marker.Points, (int)marker.PointCount).ToArray());

    private static SourceTile SourceTileOf(NativeSourceTile source) => new(
        source.Id, TextOf(source.Name), PropertiesOf(source.Properties, source.PropertyCount), source.Tile,
        TextOf(source.Tileset), TextOf(source.Layer),
        source.FlippedDiagonally, source.FlippedHorizontally, source.FlippedVertically);
}
