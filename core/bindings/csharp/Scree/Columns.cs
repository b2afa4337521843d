using System;

namespace Scree;

/// <summary>The game's own arrays, for <see cref="World.ReadItems"/>. An empty one is left out.</summary>
public ref struct ItemColumns
{
    public Span<Vec2> Centers { get; set; }
    public Span<Vec2> Velocities { get; set; }
    public Span<ItemKindId> Kinds { get; set; }
    public Span<ItemId> Ids { get; set; }
    public Span<ulong> UserData { get; set; }

    internal readonly int Room => Columns.Shortest(stackalloc[]
    {
        Centers.Length, Velocities.Length, Kinds.Length, Ids.Length, UserData.Length,
    });
}

/// <summary>
/// The same for <see cref="World.ReadBodies"/> and <see cref="World.FindBodies"/>. Only an agent has a
/// velocity and a kind.
/// </summary>
public ref struct BodyColumns
{
    public Span<Vec2> Centers { get; set; }
    public Span<Vec2> Velocities { get; set; }
    public Span<BodyId> Ids { get; set; }
    public Span<AgentKindId> Kinds { get; set; }
    public Span<ulong> UserData { get; set; }

    /// <summary>Of the cell at its center.</summary>
    public Span<byte> Tags { get; set; }

    internal readonly int Room => Columns.Shortest(stackalloc[]
    {
        Centers.Length, Velocities.Length, Ids.Length, Kinds.Length, UserData.Length, Tags.Length,
    });
}

internal static class Columns
{
    /// <summary>The least length that is not zero, or else zero.</summary>
    internal static int Shortest(ReadOnlySpan<int> lengths)
    {
        int shortest = 0;
        foreach (int length in lengths)
        {
            shortest = length != 0 && (shortest == 0 || length < shortest) ? length : shortest;
        }
        return shortest;
    }
}
