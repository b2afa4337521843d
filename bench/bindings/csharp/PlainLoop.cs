using System;
using Scree;

namespace Bench;

internal struct Item
{
    public float X, Y, Vx, Vy;
}

/// <summary>The reference of the loot scene. It follows step_loot in references.cpp.</summary>
internal sealed class PlainLoop
{
    private const int Batch = 1024;
    private const float Dt = 1f / 60;
    private const float TileSide = 16;
    private const float HalfSize = 2;
    private const float Gravity = 980;
    private const float MaxFallSpeed = 1200;

    private readonly int _width;
    private readonly byte[] _solid;
    private readonly Item[] _items;
    private readonly int[] _blocked = new int[Batch];

    public PlainLoop(World world)
    {
        _width = world.Tiles.Bounds.Width;
        int cells = _width * world.Tiles.Bounds.Height;
        // A solid row under the map keeps every probe inside the array.
        _solid = new byte[cells + _width];
        for (int at = 0; at < _solid.Length; at++)
        {
            _solid[at] = at < cells && world.Tiles.Get(new Cell(at % _width, at / _width)).IsEmpty ? (byte)0 : (byte)1;
        }
        var centers = new Vec2[world.ItemCount];
        var velocities = new Vec2[world.ItemCount];
        world.ReadItems(world.Extent, new ItemColumns { Centers = centers, Velocities = velocities });
        _items = new Item[centers.Length];
        for (int i = 0; i < _items.Length; i++)
        {
            _items[i] = new Item { X = centers[i].X, Y = centers[i].Y, Vx = velocities[i].X, Vy = velocities[i].Y };
        }
    }

    public void Step()
    {
        for (int first = 0; first < _items.Length; first += Batch)
        {
            StepBatch(_items.AsSpan(first, Math.Min(Batch, _items.Length - first)), _solid, _width, _blocked);
        }
    }

    private static void StepBatch(Span<Item> items, byte[] solid, int width, int[] blocked)
    {
        int count = 0;
        for (int i = 0; i < items.Length; i++)
        {
            ref Item item = ref items[i];
            float vy = item.Vy + Gravity * Dt;
            item.Vy = vy = vy < MaxFallSpeed ? vy : MaxFallSpeed;
            float x = item.X += item.Vx * Dt;
            float y = item.Y += vy * Dt;
            blocked[count] = i;
            count += solid[CellOf(y + MathF.CopySign(HalfSize, vy)) * width + CellOf(x + MathF.CopySign(HalfSize, item.Vx))];
        }
        foreach (int i in blocked.AsSpan(0, count))
        {
            ref Item item = ref items[i];
            float fromY = item.Y - item.Vy * Dt;
            if (solid[CellOf(fromY) * width + CellOf(item.X + MathF.CopySign(HalfSize, item.Vx))] != 0)
            {
                item.X -= item.Vx * Dt;
                item.Vx *= -0.5f;
            }
            if (solid[CellOf(item.Y + MathF.CopySign(HalfSize, item.Vy)) * width + CellOf(item.X)] != 0)
            {
                item.Y = fromY;
                item.Vy *= -0.5f;
            }
        }
    }

    private static int CellOf(float coordinate) => (int)(coordinate * (1 / TileSide));
}
