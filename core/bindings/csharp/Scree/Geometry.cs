namespace Scree;

/// <summary>What needs no world.</summary>
public static class Geometry
{
    /// <summary>Touching is not overlapping.</summary>
    public static bool Overlaps(Box a, Box b) => Native.Overlaps(a, b, out byte result).Then(result) != 0;

    /// <summary>The area that both boxes cover.</summary>
    public static Box? Intersection(Box a, Box b) =>
        Native.Intersection(a, b, out Box shared).IfFound(shared);

    /// <summary>The shortest move that takes the mover out; zero when apart.</summary>
    public static Vec2 PushOut(Box mover, Box obstacle) =>
        Native.PushOut(mover, obstacle, out Vec2 move).Then(move);

    /// <summary>Null unless the motion would make the boxes overlap.</summary>
    public static Hit? Sweep(Box mover, Vec2 motion, Box obstacle) =>
        Native.Sweep(mover, motion, obstacle, out Hit hit).IfFound(hit);

    /// <summary>The velocity without the parts that point into what the move hit or ended on.</summary>
    public static unsafe Vec2 ClipVelocity(Vec2 velocity, in MoveResult result)
    {
        fixed (MoveResult* moved = &result)
        {
            return Native.ClipVelocity(velocity, moved, out Vec2 clipped).Then(clipped);
        }
    }
}
