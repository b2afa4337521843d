// Usage: Checks LAYOUT_TABLE. What is particular to C#. The wide game checks each call's result.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.Json;
using Scree;

using var map = TileMap.FromText("#......# #......# #......# ########", new Vec2(16, 16));
var box = new Box(20, 4, 8, 8);

StructsLieAsInC(args[0]);
BadInputThrowsAndChangesNothing();
NewGivesTheDefaults();
ShortSpansAreFilledAndCounted();
OneWaySidesSlopeLimitAndTouches();
AnAgentGoesRoundAWallOnceTheDoorOpens();
TheNearestAgentsAreKnockedBack();
VectorsHaveALength();
LargeUserDataIsKept();
ALevelComesFromMemory();
EveryOptionReachesTheLoader();
DisposedThingsThrow();
AMapKeepsItsWorldAlive();
AWarmFrameAllocatesNothing();
Console.WriteLine("The C# checks passed.");

static void Expect(bool holds, string what)
{
    if (!holds)
    {
        throw new InvalidOperationException($"expected {what}");
    }
}

static void Throws<T>(string words, Action call) where T : Exception
{
    try
    {
        call();
    }
    catch (T error)
    {
        Expect(error.Message.Contains(words), $"'{words}' in: {error.Message}");
        return;
    }
    Expect(false, $"an exception that says '{words}'");
}

// The C++ compiler has confirmed the table while it built the library.
static void StructsLieAsInC(string table)
{
    static bool IsNamed(MemberInfo member, string name) =>
        member.Name.TrimStart('_').Equals(name.Replace("_", ""), StringComparison.OrdinalIgnoreCase);

    string[] rows = File.ReadAllLines(table);
    Expect(rows.Length > 100, "a row for each field");
    foreach (string[] row in rows.Select(line => line.Split('\t')))
    {
        Type[] types = typeof(World).Assembly.GetTypes();
        Type type = types.FirstOrDefault(t => IsNamed(t, "native" + row[0])) ?? types.Single(t => IsNamed(t, row[0]));
        FieldInfo field = type.GetFields((BindingFlags)~0).Single(f => IsNamed(f, row[2]));
        Expect($"{Marshal.SizeOf(type)} {Marshal.OffsetOf(type, field.Name)}" == $"{row[1]} {row[3]}", string.Join(' ', row));
        Expect(type.GetFields((BindingFlags)~0).All(f => f.FieldType != typeof(bool)), $"a blittable {type}");
    }
}

void BadInputThrowsAndChangesNothing()
{
    using var world = new World(map);
    BodyId body = world.AddBody(new BodyDef { Box = box });
    BodyId agent = world.AddAgent(new AgentDef { Center = new Vec2(80, 8) });
    ulong hash = world.StateHash();
    Throws<ScreeException>("nan", () => world.AddItem(new ItemDef { Center = new Vec2(float.NaN, 0) }));
    Throws<ScreeException>("stale", () => world.MoveBody(new BodyId(99), default));
    Throws<ScreeException>("0 motions", () => world.MoveBodies([body], []));
    Throws<ScreeException>("room for 1", () => world.AddItems(new ItemDef[2], new ItemId[1]));
    Throws<ScreeException>("by new", () => world.AddMagnet(default));
    Throws<ScreeException>("is 9", () => world.AddBody(new BodyDef { Box = box, Type = (BodyType)9 }));
    Throws<ScreeException>("by new", () => world.AddAgentKind(default));
    Throws<ScreeException>("by new", () => world.FindBodies(default, default));
    Throws<ScreeException>("nan", () => world.AddAgentKind(new AgentKindDef { Mass = float.NaN }));
    Throws<ScreeException>("goal", () => world.AddAgents([new(), new() { Goal = new GoalId(9) }]));
    Throws<ScreeException>("1 ids", () => world.AddAgents(new AgentDef[2], new BodyId[1]));
    Throws<ScreeException>("agent", () => world.SetBody(agent, new BodyDef { Box = box }));
    Throws<ScreeException>("agent", () => world.PushAgents([agent, body], [box.Size, box.Size]));
    Throws<ScreeException>("0 values", () => world.SteerAgents([agent], []));
    Throws<ScreeException>("alpha is 2", () => world.ReadBodies(box, default, 2));
    Throws<ScreeException>("null character", () => TileMap.FromText("#\0#", box.Size));
    Throws<ScreeException>("threads is 0", () => _ = new World(map, new WorldDef { Threads = 0 }));
    Throws<ArgumentNullException>("snapshot", () => world.Rewind(null!));
    Throws<ArgumentOutOfRangeException>("index", () => _ = default(MoveResult).Contacts[0]);
    Expect(world.StateHash() == hash, "no change");
    Expect(world.MoveBody(body, new Vec2(0, 99)).Contacts.Single().Normal == new Vec2(0, -1), "a landing");
}

void NewGivesTheDefaults()
{
    Expect(new MagnetDef() is { Speed: 600, Collects: true, Attracts: Layers.All }, "a magnet's defaults");
    Expect(new AgentKindDef() is { Speed: 60, Footing: Footing.None, Mass: null }, "an agent kind's defaults");
    using var world = new World(map);
    var def = new MaterialDef { Friction = 0.5f };
    world.SetMaterial(3, def);
    Expect(world.Material(3) == def && def.Bounce is null, "a material to come back equal");
    Expect(JsonSerializer.Deserialize<BodyId>(JsonSerializer.Serialize(new BodyId(7))).Bits == 7, "an id to be saved");
    Expect(box.ToString() == "Box { Position = (20, 4), Size = (8, 8) }", "a readable box");
}

void ShortSpansAreFilledAndCounted()
{
    using var world = new World(map);
    var defs = new ItemDef[3]; // These have not been through the constructor.
    defs[0].Center = defs[1].Center = defs[2].Center = box.Center();
    world.AddItems(defs);
    var centers = new Vec2[3];
    Expect(world.ReadItems(box, new ItemColumns { Centers = centers, Ids = new ItemId[2] }) == 3, "three items");
    Expect(centers[1] == box.Center() && centers[2] == default, "two of them written");
    Expect(world.ReadItems(box, default) == 3, "a count without columns");
}

void OneWaySidesSlopeLimitAndTouches()
{
    using var tiles = TileMap.FromText("..... .../. #####", new Vec2(16, 16));
    tiles.Set(new Cell(0, 1), Tile.OneWayRight.WithTag(5));
    tiles.Set(new Cell(1, 0), Tile.OneWayBottom);
    tiles.Set(new Cell(4, 1), Tile.OneWayLeft);
    using var world = new World(tiles);
    BodyId body = world.AddBody(new BodyDef { Box = new Box(20, 24, 8, 8) });
    Expect(world.MoveBody(body, new Vec2(0, -30)).Box.Position.Y == 16, "a one-way ceiling");
    Box atWall = world.MoveBody(body, new Vec2(-30, 30)).Box;
    Expect(atWall.Position == new Vec2(16, 24), "a one-way wall");
    Expect(world.Touches(atWall, 5) && !world.Touches(atWall, 6), "to touch only that wall's tag");
    Expect(world.MoveBody(body, new Vec2(30, 0), new MoveOptions { MaxSlope = 0.5f }).Box.Position.X == 40, "a ramp to be a wall");
    Expect(world.SetBodyUserData(body, 1UL << 60) && world.Body(body)?.UserData == 1UL << 60, "new user data");
}

void AnAgentGoesRoundAWallOnceTheDoorOpens()
{
    using var tiles = TileMap.FromText("####### #..#..# #..#..# #.....# #######", new Vec2(16, 16));
    using var world = new World(tiles);
    BodyId door = world.AddBody(new BodyDef { Box = new Box(48, 48, 16, 16), Type = BodyType.Solid });
    var target = new Vec2(88, 24);
    BodyId agent = world.AddAgent(new AgentDef { Center = new Vec2(24, 24), Goal = world.AddGoal(new() { Center = target }) });
    Expect(AfterFiveSeconds().X < 48, "a door to stop it");
    world.Remove(door);
    Expect((AfterFiveSeconds() - target).Length() < 8, "it to arrive");

    Vec2 AfterFiveSeconds()
    {
        for (int frame = 0; frame < 300; frame++)
        {
            world.Step(1f / 60);
        }
        return world.Agent(agent)!.Value.Center;
    }
}

void TheNearestAgentsAreKnockedBack()
{
    using var world = new World(map);
    var defs = new AgentDef[3]; // These have not been through the constructor.
    (defs[0].Center, defs[1].Center, defs[2].Center) = (new(72, 8), new(24, 8), new(48, 8));
    var (ids, near, centers) = (new BodyId[3], new BodyId[2], new Vec2[3]);
    world.AddAgents(defs, ids);
    var columns = new BodyColumns { Centers = centers, Ids = near };
    Expect(world.ReadBodies(world.Extent, columns) == 3, "all to be counted");
    Expect(world.FindBodies(new Reach { Range = float.PositiveInfinity }, columns) == 2, "as many as fit");
    Expect(near.SequenceEqual(ids[1..]) && centers[2] == default, "the nearest two, and no more");
    world.Remove(near[0]);
    world.PushAgents(near, centers.AsSpan(0, 2));
    Expect(world.Agent(near[0]) is null && world.Agent(near[1])?.Velocity == defs[2].Center, "a stale id to be skipped");
}

void VectorsHaveALength()
{
    var vector = new Vec2(3, -4);
    Expect(vector.Length() == 5 && vector.WithLength(10) == new Vec2(6, -8), "a length");
    Expect(vector.Dot(new Vec2(2, 1)) == 2, "a dot product");
    Expect(vector + new Vec2(2, 1) == new Vec2(5, -3), "a sum");
}

void DisposedThingsThrow()
{
    var world = new World(map);
    ReadOnlyTileMap tiles = world.Tiles;
    world.Dispose();
    world.Dispose();
    Throws<ObjectDisposedException>("", () => world.Step(0));
    Throws<ObjectDisposedException>("", () => tiles.Get(default));
}

void AMapKeepsItsWorldAlive()
{
    ReadOnlyTileMap tiles = new Func<ReadOnlyTileMap>(() => new World(map).Tiles)();
    GC.Collect();
    GC.WaitForPendingFinalizers();
    Expect(tiles.ContentEquals(map), "the tiles to last");
}

void AWarmFrameAllocatesNothing()
{
    using var world = new World(map);
    using var snapshot = new Snapshot();
    ItemKindId kind = world.AddItemKind(new ItemKindDef { Bounce = 0.5f, Lifetime = 0.5f, Hits = 1, Pierce = 9 });
    BodyId player = world.AddBody(new BodyDef { Box = box });
    MagnetId magnet = world.AddMagnet(new MagnetDef { PullRange = 9 });
    world.AddBody(new BodyDef { Box = new Box(60, 39, 8, 8), Type = BodyType.Sensor });
    var centers = new Vec2[99];
    var spark = new ItemDef { Center = new Vec2(40, 30), Kind = kind };
    var casts = new CastHit[4];
    Span<ItemDef> sparks = [spark, spark];
    Span<BodyId> ids = [player];
    Span<Vec2> motions = [default];
    GoalId goal = world.AddGoal(new GoalDef());
    AgentKindId bat = world.AddAgentKind(new AgentKindDef { Layers = 4, CollidesWith = 0 });
    Span<AgentDef> batDefs = [new() { Center = new Vec2(80, 8), Kind = bat, Goal = goal }];
    var bats = new BodyId[1];
    (long before, int seen) = (0, 0);
    for (int frame = 0; frame < 2000; frame++)
    {
        before = frame == 1000 ? GC.GetAllocatedBytesForCurrentThread() : before;
        MoveResult moved = world.MoveBody(player, new Vec2(frame % 200 < 100 ? 2 : -2, 4), new MoveOptions { StepUp = 2 });
        foreach (Contact contact in moved.Contacts)
        {
            seen |= contact.Body.IsNone ? 1 : 0;
        }
        world.MoveBodies(ids, motions);
        world.SetMagnetCenter(magnet, moved.Box.Center());
        world.CastRay(moved.Box.Center(), Geometry.ClipVelocity(box.Size, moved), new Filter { Ignore = player });
        world.CastAll(moved.Box, box.Size, casts);
        world.AddItems(sparks);
        world.Remove(bats[0]);
        world.AddAgents(batDefs, bats);
        world.SetGoalCenter(goal, moved.Box.Center());
        world.SteerAgents(bats, motions);
        world.PushAgents(bats, motions);
        world.Step(1f / 60);
        world.TakeSnapshot(snapshot);
        seen |= (world.ItemEvents().IsEmpty ? 0 : 2) | (world.BodyEvents().IsEmpty ? 0 : 4) | (world.ItemHits().IsEmpty ? 0 : 8);
        seen |= world.ReadItems(world.Extent, new ItemColumns { Centers = centers }) > 0 ? 16 : 0;
        seen |= world.ReadBodies(world.Extent, new BodyColumns { Centers = centers }) > 1 ? 32 : 0;
        seen |= world.FindBodies(new Reach { Range = 200 }, new BodyColumns { Centers = centers }) > 1 ? 64 : 0;
    }
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Expect(bytes == 0 && seen == 127, $"a busy frame without allocation, not {bytes} bytes and {seen}");
}

static void ALevelComesFromMemory()
{
    var asked = new List<string>();
    var options = new LevelOptions
    {
        ReadFile = path =>
        {
            asked.Add(path);
            string file = path.Replace("res://", "levels/files/");
            return File.Exists(file) ? File.ReadAllBytes(file) : null;
        },
        ProjectFiles = ["res://game.tiled-project", "res://game.world"],
    };
    using Level packed = Level.Load("res://maps/höhle.tmx", options);
    using Level loose = Level.Load("levels/files/maps/höhle.tmx");
    Expect(packed.Tiles.ContentEquals(loose.Tiles) && packed.WorldPosition == new Vec2(48, -32), "the same level");
    Expect(packed.Markers[0].Properties["gold"] == "50" && asked.Count == 6, "each file to be read once");
    using Level alone = Level.Load("res://maps/höhle.tmx", options with { ProjectFiles = [] });
    Expect(alone.Tiles.Get(new Cell(2, 0)) == Tile.Solid && alone.Warnings.Count == packed.Warnings.Count, "no project");

    Throws<ScreeException>("is empty", () => Level.Load("a", new LevelOptions { ReadFile = _ => [] }));
    Throws<ScreeException>("is missing", () => Level.Load("a", new LevelOptions { ReadFile = _ => null }));
    Throws<IOException>("mine", () => Level.Load("a", new LevelOptions { ReadFile = _ => throw new IOException("mine") }));
    Throws<ScreeException>("null character", () => Level.Load("a\0b"));
    Throws<ArgumentNullException>("path", () => Level.Load(null!));
}

static void EveryOptionReachesTheLoader()
{
    const string cave = "levels/files/maps/höhle.tmx";
    SourceTile? slope = null;
    using Level level = Level.Load(cave, new LevelOptions
    {
        Layer = "Collision zstd",
        TileSize = new Vec2(32, 8),
        Classify = source =>
        {
            slope = source.Id == 3 ? source : slope;
            return source.Properties.ContainsKey("collides") && source.Name == "Fern" ? Tile.Solid.WithTag(5) : source.Tile;
        },
    });
    Expect(level.Tiles.Get(new Cell(2, 0)).Tag == 5 && level.Markers[0].Box.Position == new Vec2(9, 1), "a tag and a scale");
    Expect(slope is { Tileset: "rock", Layer: "Collision zstd", FlippedHorizontally: true, FlippedVertically: false, FlippedDiagonally: false }, "a flipped slope");
    using Level csv = Level.Load("a.csv", new LevelOptions { ReadFile = _ => "0,7"u8.ToArray(), CsvEmpty = 7 });
    Expect(csv.Tiles.Get(new Cell(0, 0)) == Tile.Solid, "0 to be a tile");
    using Level ledges = Level.Load(cave, new LevelOptions { OneWayLayer = "Collision zlib,Collision gzip,Collision zstd" });
    Expect(ledges.Tiles.Get(new Cell(0, 1)) == Tile.OneWay, "a one-way layer");
    Throws<ScreeException>("Attic", () => Level.Load("levels/fixtures/world.ldtk", new LevelOptions { Level = "Attic" }));
}

// JavaScript's checks then open the save.
void LargeUserDataIsKept()
{
    const ulong large = (1UL << 53) + 1;
    using var world = new World(map);
    ItemId item = world.AddItem(new ItemDef { Center = box.Position, UserData = large });
    Expect(world.Item(item)?.UserData == large, "all 64 bits");
    File.WriteAllBytes("large_user_data.scree", world.Save());
}
