// Usage: LootFrame SAVE_FILE. Prints the seconds that a frame takes, a line a sample.

using System;
using System.Diagnostics;
using System.IO;
using Bench;
using Scree;

const int Frames = 180;
const int Samples = 7;
byte[] save = File.ReadAllBytes(args[0]);
using var anyMap = TileMap.FromText(".", new Vec2(16, 16));

for (int sample = 0; sample < Samples; sample++)
{
    using var world = new World(anyMap);
    world.Restore(save);
    var plain = new PlainLoop(world);
    var centers = new Vec2[world.ItemCount];
    var kinds = new ItemKindId[world.ItemCount];
    Report("scree", () =>
    {
        world.Step(1f / 60);
        if (world.ReadItems(world.Extent, new ItemColumns { Centers = centers, Kinds = kinds }) != kinds.Length)
        {
            throw new InvalidOperationException("some items were not read");
        }
    });
    Report("plain structs", plain.Step);
}

static void Report(string name, Action frame)
{
    frame();
    var clock = Stopwatch.StartNew();
    for (int count = 0; count < Frames; count++)
    {
        frame();
    }
    Console.WriteLine(FormattableString.Invariant($"C# {name}\t{clock.Elapsed.TotalSeconds / Frames}"));
}
