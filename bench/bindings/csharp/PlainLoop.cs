using System;
using System.Runtime.CompilerServices;
using Scree;

namespace Bench;

internal struct Item
{
    public float X, Y, Vx, Vy;
    public bool Chasing;
}

/// <summary>The reference of the loot scene. It follows step_loot in references.cpp line by line.</summary>
internal sealed class PlainLoop
{
    private const float Dt = 1f / 60;
    private const float TileSide = 16;
    private const float HalfSize = 2;
    private const float Gravity = 980;
    private const float MaxFallSpeed = 1200;
    private const float PullRangeSquared = 30_000;
    private const float ChaseSpeed = 600;

    private readonly int _width;
    private readonly int _height;
    private readonly bool[] _solid;
    private readonly Item[] _items;

    public PlainLoop(World world)
    {
        (_width, _height) = (world.Tiles.Bounds.Width, world.Tiles.Bounds.Height);
        _solid = new bool[_width * _height];
        for (int at = 0; at < _solid.Length; at++)
        {
            _solid[at] = !world.Tiles.Get(new Cell(at % _width, at / _width)).IsEmpty;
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
        var player = new Vec2(_width, _height) * (TileSide / 2);
        foreach (ref Item item in _items.AsSpan())
        {
            float dx = player.X - item.X;
            float dy = player.Y - item.Y;
            float distanceSquared = dx * dx + dy * dy;
            if (distanceSquared < PullRangeSquared)
            {
                item.Chasing = true;
            }
            if (item.Chasing)
            {
                float scale = distanceSquared > 0 ? ChaseSpeed * Dt / MathF.Sqrt(distanceSquared) : 0;
                item.X += dx * scale;
                item.Y += dy * scale;
                continue;
            }
            float vy = item.Vy + Gravity * Dt;
            item.Vy = vy < MaxFallSpeed ? vy : MaxFallSpeed;
            float x = item.X + item.Vx * Dt;
            if (IsSolidAt(x + MathF.CopySign(HalfSize, item.Vx), item.Y))
            {
                item.Vx *= -0.5f;
            }
            else
            {
                item.X = x;
            }
            float y = item.Y + item.Vy * Dt;
            if (IsSolidAt(item.X, y + MathF.CopySign(HalfSize, item.Vy)))
            {
                item.Vy *= -0.5f;
            }
            else
            {
                item.Y = y;
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool IsSolidAt(float x, float y)
    {
        int column = (int)(x * (1 / TileSide));
        int row = (int)(y * (1 / TileSide));
        return (uint)column < (uint)_width && (uint)row < (uint)_height && _solid[row * _width + column];
    }
}
