// As report.c.

using System;
using System.IO;
using System.Linq;
using System.Text;
using Scree;

Console.OutputEncoding = new UTF8Encoding(false);
foreach (string path in File.ReadAllLines(args[0]))
{
    Console.WriteLine($"file {path}");
    try
    {
        using Level level = Level.Load(path);
        Print(level);
    }
    catch (ScreeException error)
    {
        Console.WriteLine($"error {error.Message}");
    }
}

static string Point(Vec2 point) =>
    $"{BitConverter.SingleToUInt32Bits(point.X)},{BitConverter.SingleToUInt32Bits(point.Y)}";

static void Print(Level level)
{
    using var world = new World(level.Tiles);
    foreach (BodyDef box in level.Boxes)
    {
        world.AddBody(box);
    }
    Console.WriteLine($"hash {world.StateHash()} at {Point(level.WorldPosition)}");
    foreach (Marker marker in level.Markers)
    {
        Vec2[] points = [marker.Box.Position, marker.Box.Size, .. marker.Points];
        string[] parts = [.. points.Select(Point), .. marker.Properties.Select(each => $"{each.Key}={each.Value}")];
        Console.WriteLine($"marker {marker.Name}|{marker.ClassName}|{marker.Layer}|{marker.Id} {string.Join(' ', parts)}");
    }
    foreach (string warning in level.Warnings)
    {
        Console.WriteLine($"warning {warning}");
    }
}
