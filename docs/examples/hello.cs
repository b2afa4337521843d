using System;
using Scree;

using var map = new TileMap(new CellRect(0, 0, 40, 12), new Vec2(16, 16));
map.Fill(new CellRect(0, 11, 40, 1), Tile.Solid);
using var world = new World(map);

for (int coin = 0; coin < 1000; coin++)
{
    world.AddItem(new ItemDef { Center = new Vec2(100 + coin / 2f, 20) });
}
BodyId player = world.AddBody(new BodyDef { Box = new Box(16, 100, 12, 28) });
MagnetId pocket = world.AddMagnet(new MagnetDef { PullRange = 48 });

int coins = 0;
for (int frame = 0; frame < 300; frame++)
{
    Box box = world.MoveBody(player, new Vec2(2, 4)).Box; // Slides along the floor.
    world.SetMagnetCenter(pocket, box.Center());
    world.Step(1f / 60);
    foreach (ItemEvent each in world.ItemEvents())
    {
        coins += each.Type == ItemEventType.Collected ? 1 : 0;
    }
}
Console.WriteLine($"collected {coins} coins");
