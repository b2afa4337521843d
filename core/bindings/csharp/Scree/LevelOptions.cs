using System;
using System.Collections.Generic;

namespace Scree;

/// <summary>How <see cref="Level.Load"/> reads a file. Null means the default.</summary>
public sealed record LevelOptions
{
    /// <summary>The collision layers, joined by commas. Unless set, found by convention.</summary>
    public string? Layer { get; set; }

    /// <summary>Layers whose tiles and objects are one-way.</summary>
    public string? OneWayLayer { get; set; }

    /// <summary>An LDtk level's name or iid. Unless set, the first.</summary>
    public string? Level { get; set; }

    /// <summary>Replaces the file's cell size, and scales boxes and markers with it.</summary>
    public Vec2? TileSize { get; set; }

    /// <summary>The number that means an empty cell in a CSV.</summary>
    public int? CsvEmpty { get; set; }

    /// <summary>Decides what each different tile of a collision layer becomes.</summary>
    public Func<SourceTile, Tile>? Classify { get; set; }

    /// <summary>Gives the level's files in place of the disk, or null where there is none.</summary>
    public Func<string, byte[]?>? ReadFile { get; set; }

    /// <summary>
    /// The .tiled-project and .world files to look in, which a Tiled map does not name. Unless set,
    /// those near the map on the disk, or none with <see cref="ReadFile"/>.
    /// </summary>
    public IReadOnlyList<string>? ProjectFiles { get; set; }
}

/// <summary>What the file says of a tile, for <see cref="LevelOptions.Classify"/>.</summary>
/// <param name="Id">Within its tileset; or an IntGrid's value, a CSV's number, or the character.</param>
/// <param name="Name">Tiled's class, LDtk's value name, a CSV's word, or the character.</param>
/// <param name="Properties">As a marker's.</param>
/// <param name="Tile">What the cell becomes unless it is classified, already flipped.</param>
/// <param name="Tileset">Empty where there is none.</param>
/// <param name="Layer">Empty in a CSV or a text grid.</param>
/// <param name="FlippedDiagonally">X and y are swapped, before it is mirrored.</param>
/// <param name="FlippedHorizontally">Left and right are swapped.</param>
/// <param name="FlippedVertically">Top and bottom are swapped.</param>
public sealed record SourceTile(
    int Id, string Name, IReadOnlyDictionary<string, string> Properties, Tile Tile, string Tileset,
    string Layer, bool FlippedDiagonally, bool FlippedHorizontally, bool FlippedVertically);
