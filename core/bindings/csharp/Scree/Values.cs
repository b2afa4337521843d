// Constructors and operators for the structs whose fields are generated from scree.h.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Numerics;

namespace Scree;

public static class Layers
{
    public const uint All = uint.MaxValue;
}

public partial record struct Vec2
{
    public Vec2(float x, float y) => (X, Y) = (x, y);

    // The library works these out, so that they have the same bits on every runtime.
    public readonly float Length() => Native.Vec2Length(this, out float length).Then(length);

    public readonly float Dot(Vec2 other) => Native.Vec2Dot(this, other, out float dot).Then(dot);

    /// <summary>Zero stays zero.</summary>
    public readonly Vec2 WithLength(float length) =>
        Native.Vec2WithLength(this, length, out Vec2 scaled).Then(scaled);

    public static Vec2 operator +(Vec2 a, Vec2 b) => new(a.X + b.X, a.Y + b.Y);
    public static Vec2 operator -(Vec2 a, Vec2 b) => new(a.X - b.X, a.Y - b.Y);
    public static Vec2 operator -(Vec2 a) => new(-a.X, -a.Y);
    public static Vec2 operator *(Vec2 a, float k) => new(a.X * k, a.Y * k);
    public static Vec2 operator *(float k, Vec2 a) => a * k;
    public static Vec2 operator /(Vec2 a, float k) => new(a.X / k, a.Y / k);

    public static implicit operator Vec2(Vector2 v) => new(v.X, v.Y);
    public static implicit operator Vector2(Vec2 v) => new(v.X, v.Y);

    public override readonly string ToString() =>
        string.Format(CultureInfo.InvariantCulture, "({0}, {1})", X, Y);
}

public partial record struct Box
{
    public Box(Vec2 position, Vec2 size) => (Position, Size) = (position, size);
    public Box(float x, float y, float width, float height) : this(new(x, y), new(width, height)) { }

    /// <summary>Worked out by the library, so that it has the same bits on every runtime.</summary>
    public readonly Vec2 Center() => Native.BoxCenter(this, out Vec2 center).Then(center);
}

public partial record struct Cell
{
    public Cell(int column, int row) => (Column, Row) = (column, row);

    public static Cell operator +(Cell a, Cell b) => new(a.Column + b.Column, a.Row + b.Row);
    public static Cell operator -(Cell a, Cell b) => new(a.Column - b.Column, a.Row - b.Row);
}

public partial record struct CellRect
{
    public CellRect(Cell first, int width, int height) => (First, Width, Height) = (first, width, height);
    public CellRect(int column, int row, int width, int height) : this(new(column, row), width, height) { }
}

public partial record struct Tile
{
    private Tile(TileShape shape, float left, float right) =>
        (Shape, LeftHeight, RightHeight) = (shape, left, right);

    public static Tile Empty => default;
    public static Tile Solid => new(TileShape.Solid, 1, 1);

    /// <summary>A surface along the cell's top that stops only what comes down on it.</summary>
    public static Tile OneWay => new(TileShape.OneWay, 1, 1);

    /// <summary>A surface along that side, which stops only what would enter the cell there.</summary>
    public static Tile OneWayBottom => new(TileShape.OneWayBottom, 1, 1);

    /// <inheritdoc cref="OneWayBottom"/>
    public static Tile OneWayLeft => new(TileShape.OneWayLeft, 1, 1);

    /// <inheritdoc cref="OneWayBottom"/>
    public static Tile OneWayRight => new(TileShape.OneWayRight, 1, 1);

    /// <summary>Filled from the bottom up to these shares (0 to 1) of the cell at each side.</summary>
    public static Tile Floor(float left, float right) => new(TileShape.Floor, left, right);

    /// <summary>The same, filled from the top down.</summary>
    public static Tile Ceiling(float left, float right) => new(TileShape.Ceiling, left, right);

    /// <summary>A copy with the game's own meaning: ice, spikes, a ladder.</summary>
    public readonly Tile WithTag(byte tag) => this with { Tag = tag };

    public readonly bool IsEmpty => Shape == TileShape.Empty;
}

public partial record struct Contacts : IReadOnlyList<Contact>
{
    public readonly int Count => (int)_count;

    public readonly unsafe Contact this[int index]
    {
        get
        {
            if ((uint)index >= _count)
            {
                throw new ArgumentOutOfRangeException(nameof(index));
            }
            fixed (Contact* list = &_list)
            {
                return list[index];
            }
        }
    }

    /// <summary>A struct, so that <c>foreach</c> allocates nothing.</summary>
    public readonly Enumerator GetEnumerator() => new(this);

    readonly IEnumerator<Contact> IEnumerable<Contact>.GetEnumerator() => GetEnumerator();
    readonly IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public struct Enumerator(Contacts contacts) : IEnumerator<Contact>
    {
        private int _index = -1;

        public readonly Contact Current => contacts[_index];
        readonly object IEnumerator.Current => Current;

        public bool MoveNext() => ++_index < contacts.Count;
        public void Reset() => _index = -1;
        public readonly void Dispose() { }
    }
}
