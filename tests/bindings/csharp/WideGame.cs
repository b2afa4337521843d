// ../wide_game.cpp in C#. It must print the same line.

using System;
using System.Linq;
using Scree;

uint turn = 0;
uint digest = 0;
var kinds = new ItemKindId[6];
var items = new ItemId[3000];
MagnetId[] magnets = [];
BodyId[] lifts = [];
BodyId[] actors = [];
var velocities = new Vec2[60];
AgentKindId[] breeds = [];
GoalId[] goals = [];
var agents = new BodyId[48];
BodyId door = default;

World world = MakeWorld();
using var snapshot = new Snapshot();
Define();
Populate();
Enlist();
for (int frame = 0; frame < 300; frame++)
{
    EditTiles();
    Move(frame);
    MeddleWithBodies();
    Query();
    MeddleWithItems(frame);
    Command(frame);
    if (frame is 200 or 250)
    {
        Travel();
    }
    world.Step(frame % 50 == 49 ? 0.25f : 1f / 64);
    Read();
    Watch();
}
Console.WriteLine($"{digest:x8} {world.StateHash():x16}");

static uint Mix(uint hash, uint word)
{
    hash = (hash ^ word) * 0x9E3779B1;
    return (hash ^ hash >> 15) + 1;
}
void Add(params double[] values)
{
    foreach (ulong bits in values.Select(BitConverter.DoubleToUInt64Bits))
    {
        digest = Mix(Mix(digest, (uint)bits), (uint)(bits >> 32));
    }
}
void Flags(params bool[] flags) => Add([.. flags.Select(flag => flag ? 1 : 0)]);
void SeeVec(Vec2 v) => Add(v.X, v.Y);
void SeeBox(Box b) => Add(b.Position.X, b.Position.Y, b.Size.X, b.Size.Y);
void SeeCells(CellRect r) => Add(r.First.Column, r.First.Row, r.Width, r.Height);
void SeeTile(Tile t) => Add((int)t.Shape, t.Tag, t.LeftHeight, t.RightHeight);
void SeeCast(CastHit h) =>
    Add(h.Fraction, h.Normal.X, h.Normal.Y, h.Point.X, h.Point.Y, h.Body.Bits, h.Cell.Column, h.Cell.Row);
void SeeContact(Contact c)
{
    SeeCast(new CastHit { Fraction = c.Fraction, Normal = c.Normal, Point = c.Point, Body = c.Body, Cell = c.Cell });
    SeeTile(c.Tile);
}

int Roll(int key, int bound) => (int)((Mix(Mix(Mix(0, turn), (uint)key), 0) >> 8) % (uint)bound);
uint AnyLayers(int key) => (uint)(1 + Roll(key, 7));
float Between(int key, int least, int most) => (8 * least + Roll(key, 8 * (most - least) + 1)) / 8f;
Cell AnyCell() => new(Roll(1, 88) - 8, Roll(2, 40) - 4);
Vec2 AnyPoint() => new(Between(3, -128, 1408), Between(4, -64, 640));
Vec2 AnyMotion(int most) => new(Between(5, -most, most), Between(6, -most, most));
Box AnyBox(int most) => new(AnyPoint(), new(Between(7, 4, most), Between(8, 4, most)));
Tile AnyTile(int key)
{
    Tile[] tiles = [Tile.Empty, Tile.Solid, Tile.Solid, Tile.OneWay, Tile.Floor(0.25f, 1), Tile.Ceiling(1, 0.5f)];
    return tiles[Roll(key, 6)].WithTag((byte)Roll(key + 1, 8));
}
ref T AnyOf<T>(T[] list) => ref list[Roll(9, list.Length)];
T[] Turns<T>(int count, Func<int, T> make) => [.. Enumerable.Range(0, count).Select(index =>
{
    turn++;
    return make(index);
})];

ItemDef AnyItem() =>
    new() { Center = AnyPoint(), Velocity = AnyMotion(400), Kind = AnyOf(kinds), UserData = (ulong)turn << 20 };
MagnetDef AnyMagnet() => new()
{
    Center = AnyPoint(),
    PullRange = Between(10, 30, 90),
    PickupRange = Between(11, 4, 16),
    Speed = Between(12, 99, 600),
    ReleaseRange = Between(13, 99, 200),
    Attracts = AnyLayers(14),
    Collects = Roll(15, 2) == 0,
};
BodyDef AnyActor() => new()
{
    Box = AnyBox(24),
    Layers = AnyLayers(10),
    CollidesWith = AnyLayers(11),
    UserData = turn,
    Footing = (Footing)(Roll(12, 5) % 3),
};
AgentDef AnyAgent() => new()
{
    Center = AnyPoint(),
    Velocity = AnyMotion(99),
    Kind = AnyOf(breeds),
    Goal = Roll(10, 4) == 0 ? default : goals[Roll(11, 2)],
    Heading = AnyMotion(2),
    UserData = (ulong)turn << 20,
};
Filter AnyFilter() => new()
{
    Layers = AnyLayers(10),
    Ignore = AnyOf(actors),
    Tiles = Roll(11, 4) != 0,
    OneWay = Roll(12, 2) == 0,
    Sensors = Roll(13, 2) == 0,
    OwnLayers = AnyLayers(14),
};
MoveOptions AnyOptions() => Roll(10, 5) == 0
    ? new() { Method = (Method)Roll(11, 3), Response = (Response)Roll(12, 2) }
    : new()
    {
        FloorSnap = Between(11, 0, 8),
        StepUp = Between(12, 0, 8),
        CornerNudge = Between(13, 0, 4),
        DropThrough = Roll(14, 4) == 0,
        IgnoreOneWay = Roll(15, 4) == 0,
        Pushes = AnyLayers(16) - 1,
    };
T Next<T>(Func<T> make) => Turns(1, _ => make())[0];

World MakeWorld()
{
    using var hill = TileMap.FromText(@"..../\..==.. .../##\..... ############", new(1, 2));
    using var map = new TileMap(new CellRect(-8, -4, 96, 48), new(16, 16));
    for (turn = 0; turn < 90; turn++)
    {
        map.Fill(new CellRect(AnyCell(), 2 + Roll(10, 6), 1 + Roll(11, 2)), AnyTile(12));
    }
    using TileMap copy = map.Copy();
    Flags(copy.ContentEquals(map));
    for (int at = 0; at < 96 * 3; at++)
    {
        map.Set(new(at % 96 - 8, 41 + at / 96), hill.Get(new(at % 12, at / 96)));
    }
    map.Fill(new CellRect(60, 8, 19, 19), Tile.Solid);
    Flags(copy.ContentEquals(map));
    SeeVec(hill.TileSize);
    return new World(map, new WorldDef { Gravity = new(0, 900), Threads = 2 });
}

void Define()
{
    for (byte tag = 1; tag < 7; tag++, turn++)
    {
        world.SetMaterial(tag, new MaterialDef
        {
            Blocks = AnyLayers(10),
            Affects = AnyLayers(11),
            Friction = tag % 2 == 0 ? Between(2, 0, 1) : null,
            Bounce = tag % 3 == 0 ? Between(3, 0, 1) : null,
            SurfaceSpeed = Between(12, -90, 90),
            Density = Between(13, 0, 4),
            Drag = Between(14, 0, 3),
            Flow = AnyMotion(99),
            Destroys = tag == 6,
        });
        MaterialDef m = world.Material(tag);
        Add(m.Blocks, m.Affects, m.Friction ?? -1, m.Bounce ?? -1, m.SurfaceSpeed, m.Density, m.Drag);
        SeeVec(m.Flow);
        Flags(m.Destroys);
    }
    kinds = Turns(6, index =>
    {
        ItemKindId kind = world.AddItemKind(new ItemKindDef
        {
            Size = AnyBox(12).Size,
            GravityScale = Between(10, 0, 2),
            MaxFallSpeed = Between(11, 300, 900),
            Bounce = Between(12, 0, 1),
            Friction = Between(13, 0, 1),
            Drag = Between(14, 0, 1),
            Lifetime = index == 1 ? 1.5f : float.PositiveInfinity,
            PickupDelay = Between(15, 0, 1),
            Layers = AnyLayers(16),
            Hits = index < 3 ? 0 : AnyLayers(17),
            Pierce = Roll(18, 3),
            OnTerrain = (Impact)(index % 4),
            Density = Between(19, 1, 4),
            Acceleration = index % 2 == 0 ? 0 : Between(20, -50, 200),
            MaxSpeed = Between(21, 400, 900),
            TurnRate = index < 2 ? 0 : Between(22, -3, 3),
            HomingRange = index == 4 ? 200 : 0,
            BouncesOffBodies = index == 5,
            RehitAfter = Between(23, 0, 1),
            CollidesWith = AnyLayers(24),
            Ghost = index == 3,
        });
        ItemKindDef k = world.ItemKind(kind)!.Value;
        Add(kind.Bits, k.Size.X, k.Size.Y, k.GravityScale, k.MaxFallSpeed, k.Bounce, k.Friction, k.Drag,
            k.Lifetime, k.PickupDelay, k.Layers, k.Hits, k.Pierce, (int)k.OnTerrain, k.Density, k.Acceleration,
            k.MaxSpeed, k.TurnRate, k.HomingRange, k.BouncesOffBodies ? 1 : 0, k.RehitAfter, k.CollidesWith,
            k.Ghost ? 1 : 0);
        return kind;
    });
}

void Populate()
{
    world.AddItems(Turns(items.Length, _ => AnyItem()), items);
    magnets = Turns(6, _ => world.AddMagnet(AnyMagnet()));
    actors = Turns(60, _ => world.AddBody(AnyActor()));
    lifts = Turns(15, index => world.AddBody(
        new BodyDef { Box = AnyBox(200), Type = (BodyType)(1 + index % 3), Layers = 7, Swept = index % 2 == 0 }));
}

void Enlist()
{
    world.FillTiles(new CellRect(30, -4, 1, 45), Tile.Solid);
    world.FillTiles(new CellRect(30, 16, 1, 3), Tile.Empty);
    door = world.AddBody(new BodyDef { Box = new Box(480, 256, 16, 48), Type = BodyType.Solid, Layers = 7 });
    goals = [world.AddGoal(new() { Center = new(560, 200) }), world.AddGoal(new() { Center = new(300, 400), PathRange = 500 })];
    breeds = Turns(6, index =>
    {
        AgentKindId kind = world.AddAgentKind(new AgentKindDef
        {
            Size = AnyBox(24).Size,
            Footing = (Footing)(index % 3),
            Speed = Between(10, 99, 300),
            Acceleration = Between(11, 400, 900),
            Layers = AnyLayers(12),
            CollidesWith = AnyLayers(13),
            CrowdsWith = AnyLayers(14),
            Ghost = index == 5,
            Mass = index % 2 == 0 ? Between(15, 9, 99) : null,
            StopRange = Between(16, 0, 30),
            GravityScale = Between(17, 1, 2),
            MaxFallSpeed = Between(18, 300, 900),
            Density = Between(19, 1, 4),
            StepUp = Between(20, 0, 8),
            JumpSpeed = Between(21, 0, 300),
            TurnsAtLedges = index == 3,
        });
        AgentKindDef k = world.AgentKind(kind)!.Value;
        Add(kind.Bits, k.Size.X, k.Size.Y, (int)k.Footing, k.Speed, k.Acceleration, k.Layers, k.CollidesWith,
            k.CrowdsWith, k.Ghost ? 1 : 0, k.Mass ?? -1, k.StopRange, k.GravityScale, k.MaxFallSpeed, k.Density,
            k.StepUp, k.JumpSpeed, k.TurnsAtLedges ? 1 : 0);
        return kind;
    });
    world.AddAgents(Turns(agents.Length, _ => AnyAgent()), agents);
}

void EditTiles()
{
    turn++;
    world.FillTiles(new CellRect(AnyCell(), 3, 2), Tile.Empty);
    turn++;
    world.SetTile(AnyCell(), AnyTile(10));
    turn++;
    world.SetTiles(new CellRect(AnyCell(), 2, 2), [AnyTile(10), AnyTile(12), AnyTile(14), AnyTile(16)]);
    ReadOnlyTileMap map = world.Tiles;
    SeeTile(map.Get(AnyCell()));
    SeeBox(map.BoxOf(map.CellAt(AnyPoint())));
    SeeCells(map.CellsIn(AnyBox(99)));
    SeeCells(map.Bounds);
}

void Move(int frame)
{
    foreach (BodyId lift in lifts)
    {
        SeeBox(world.MoveBody(lift, frame % 80 < 40 ? new(1, 3) : new(-1, -3)).Box);
    }
    for (int i = 0; i < 40; i++)
    {
        MoveOptions options = Next(AnyOptions);
        Vec2 velocity = Roll(20, 20) == 0 ? AnyMotion(12) : velocities[i] + new Vec2(0, 0.25f);
        MoveResult r = world.MoveBody(actors[i], velocity, options);
        velocities[i] = Geometry.ClipVelocity(velocity, r);
        SeeBox(r.Box);
        Flags(r.OnFloor, r.OnCeiling, r.OnLeftWall, r.OnRightWall, r.Crushed);
        SeeVec(velocities[i]);
        SeeContact(r.Floor);
        foreach (Contact contact in r.Contacts)
        {
            SeeContact(contact);
        }
    }
    var places = new BodyPlace[20];
    world.MoveBodies(actors.AsSpan(40), Turns(20, _ => AnyMotion(20)), places, Next(AnyOptions));
    foreach (BodyPlace p in places)
    {
        SeeVec(p.Position);
        Flags(p.OnFloor, p.OnCeiling, p.OnLeftWall, p.OnRightWall);
    }
    world.SeparateBodies(3, 2);
}

void MeddleWithBodies()
{
    BodyDef born = Next(AnyActor);
    ref BodyId actor = ref AnyOf(actors);
    Flags(world.Remove(actor), world.Body(actor).HasValue, world.SetBody(actor, born));
    actor = world.AddBody(born);
    BodyDef changed = Next(AnyActor);
    Flags(world.SetBody(AnyOf(actors), changed));
    foreach (BodyId id in new[] { AnyOf(actors), AnyOf(lifts) })
    {
        BodyDef b = world.Body(id)!.Value;
        SeeBox(b.Box);
        Add(id.Bits, (int)b.Type, b.Layers, b.CollidesWith, b.UserData, (int)b.Footing);
        Flags(b.Swept);
    }
}

void Query()
{
    Filter filter = Next(AnyFilter);
    (Box box, Vec2 far) = (AnyBox(60), AnyMotion(600));
    foreach (CastHit? cast in new[] { world.CastRay(box.Position, far, filter), world.CastBox(box, far, filter) })
    {
        if (cast is null)
        {
            Add(-1);
        }
        else
        {
            SeeCast(cast.Value);
        }
    }
    var hits = new CastHit[128];
    var ids = new BodyId[128];
    Array.ForEach(hits[..world.CastAll(box, far, hits, filter)], SeeCast);
    Array.ForEach(ids[..world.BodiesIn(AnyBox(600), ids, filter)], id => Add(id.Bits));
    Add(world.NearestBody(box.Position, 99, filter)?.Bits ?? 0);

    var near = new Box(box.Position + AnyMotion(40), new(30, 20));
    Flags(world.IsFree(box, filter), Geometry.Overlaps(box, near));
    SeeVec(box.Center());
    SeeVec(Geometry.PushOut(box, near));
    SeeBox(Geometry.Intersection(box, near) ?? box);
    Hit hit = Geometry.Sweep(box, AnyMotion(80), near) ?? default;
    Add(hit.Fraction, hit.Normal.X, hit.Normal.Y, hit.Point.X, hit.Point.Y);
}

void MeddleWithItems(int frame)
{
    Turns(9, _ => AnyOf(items) = world.AddItem(AnyItem()));
    Flags(Next(() => world.SetItem(AnyOf(items), AnyItem())));
    Flags(Next(() => world.Remove(AnyOf(items))));
    Flags(Next(() => world.SetItemUserData(AnyOf(items), turn)));
    if (world.Item(AnyOf(items)) is { } i)
    {
        Add(i.Center.X, i.Center.Y, i.Velocity.X, i.Velocity.Y, i.Kind.Bits, i.UserData, i.Asleep ? 1 : 0,
            i.Chasing.Bits);
    }
    world.SetItemVelocities([AnyOf(items)], [new Vec2(40, -200)]);
    world.BlastItems(AnyPoint(), 80, 300,
        new BlastOptions { Layers = frame % 3 == 0 ? 2 : Layers.All, InSight = frame % 2 == 0 });

    MagnetDef pull = Next(AnyMagnet);
    MagnetId magnet = AnyOf(magnets);
    Flags(frame % 2 == 0 ? world.SetMagnet(magnet, pull) : world.SetMagnetCenter(magnet, pull.Center));
    if (world.Magnet(magnet) is { } m)
    {
        Add(m.Center.X, m.Center.Y, m.PullRange, m.PickupRange, m.Speed, m.ReleaseRange, m.Attracts);
        Flags(m.Collects);
    }
    if (frame % 100 == 99)
    {
        Flags(world.Remove(magnet));
    }
}

void Command(int frame)
{
    AgentDef born = Next(AnyAgent);
    ref BodyId agent = ref AnyOf(agents);
    if (frame % 10 == 0)
    {
        Flags(world.Remove(agent));
    }
    if (frame % 5 == 0)
    {
        Flags(world.SetAgent(agent, born), world.Agent(agent).HasValue);
    }
    Vec2[] ways = Turns(8, _ => AnyMotion(9));
    world.SteerAgents(agents.AsSpan(0, 8), ways);
    world.PushAgents(agents.AsSpan(4, 8), ways);
    if (frame % 10 == 0)
    {
        agent = world.AddAgent(born);
    }
    if (frame % 60 == 30)
    {
        world.MoveBody(door, new(0, frame % 120 == 30 ? 48 : -48));
        Flags(world.SetGoalCenter(goals[0], born.Center));
    }
    if (frame == 150)
    {
        Flags(world.Remove(goals[1]), world.SetGoalCenter(goals[1], born.Center));
        goals[1] = world.AddGoal(new() { Center = born.Center, PathRange = 300 });
    }
}

void Travel()
{
    byte[] bytes = world.Save();
    Add([.. bytes]);
    world.Dispose();
    using var map = TileMap.FromText(".", new(1, 1));
    world = new World(map, new WorldDef { Isa = World.SupportedIsas()[0] });
    Add((int)world.Isa);
    world.Restore(bytes);
    world.TakeSnapshot(snapshot);
    world.Step(0.5f);
    world.Rewind(snapshot);
    world.Scroll(new(-1, 0));
    world.Gravity = new(Between(10, -50, 50), 800);
    SeeVec(world.Gravity);
    SeeBox(world.Extent);
}

void Read()
{
    foreach (ItemEvent e in world.ItemEvents())
    {
        Add((int)e.Type, e.Item.Bits, e.Kind.Bits, e.UserData, e.Center.X, e.Center.Y, e.Magnet.Bits);
        Flags(world.ReleaseItem(e.Item, 0.25f));
    }
    foreach (BodyEvent e in world.BodyEvents())
    {
        Add((int)e.Type, e.Body.Bits, e.Other.Bits);
    }
    foreach (ItemHit h in world.ItemHits())
    {
        Add(h.Item.Bits, h.Kind.Bits, h.UserData, h.Center.X, h.Center.Y, h.Velocity.X, h.Velocity.Y,
            h.Normal.X, h.Normal.Y, h.Body.Bits, h.Cell.Column, h.Cell.Row, h.BodyUserData);
    }
    var c = new ItemColumns
    {
        Centers = new Vec2[6000],
        Velocities = new Vec2[6000],
        Kinds = new ItemKindId[6000],
        Ids = new ItemId[6000],
        UserData = new ulong[6000],
    };
    int count = world.ReadItems(AnyBox(900), c, 1, 3);
    (uint before, uint sum) = (digest, 0);
    for (int i = 0; i < count; i++)
    {
        Add(c.Centers[i].X, c.Centers[i].Y, c.Velocities[i].X, c.Velocities[i].Y, c.Kinds[i].Bits, c.Ids[i].Bits,
            c.UserData[i]);
        (sum, digest) = (sum + digest, before);
    }
    Add(sum, count, world.ItemCount, world.AwakeItemCount);
}

void SeeRow(BodyColumns c, int i) =>
    Add(c.Centers[i].X, c.Centers[i].Y, c.Velocities[i].X, c.Velocities[i].Y, c.Ids[i].Bits, c.Kinds[i].Bits,
        c.UserData[i], c.Tags[i]);

void Watch()
{
    foreach (BodyId id in agents)
    {
        AgentState a = world.Agent(id)!.Value;
        Add(id.Bits, a.Center.X, a.Center.Y, a.Velocity.X, a.Velocity.Y, a.Kind.Bits, a.Goal.Bits, a.Heading.X,
            a.Heading.Y, a.UserData);
        Flags(a.OnFloor, a.OnCeiling, a.OnLeftWall, a.OnRightWall);
    }
    var c = new BodyColumns
    {
        Centers = new Vec2[128],
        Velocities = new Vec2[128],
        Ids = new BodyId[128],
        Kinds = new AgentKindId[128],
        UserData = new ulong[128],
        Tags = new byte[128],
    };
    Filter filter = Next(AnyFilter);
    int count = world.ReadBodies(AnyBox(900), c, 0.25f, filter);
    (uint before, uint sum) = (digest, 0);
    for (int i = 0; i < count; i++)
    {
        SeeRow(c, i);
        (sum, digest) = (sum + digest, before);
    }
    Add(sum, count);
    c.Tags = c.Tags[..5];
    count = world.FindBodies(new Reach { Center = AnyPoint(), Range = 300, InSight = Roll(15, 2) == 0 }, c, filter);
    for (int i = 0; i < count; i++)
    {
        SeeRow(c, i);
    }
}
