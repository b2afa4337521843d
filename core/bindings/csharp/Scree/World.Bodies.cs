using System;

namespace Scree;

public sealed unsafe partial class World
{
    private static readonly MoveOptions DefaultOptions = new();
    private static readonly Filter DefaultFilter = new();

    public BodyId AddBody(BodyDef def) => Native.WorldAddBody(_handle, &def, out BodyId id).Then(id);

    public BodyDef? Body(BodyId id)
    {
        var def = new BodyDef();
        return Native.WorldBody(_handle, id, ref def).IfFound(def);
    }

    /// <summary>Teleports, resizes, or changes type or layers. It carries and pushes nothing. An agent throws.</summary>
    public bool SetBody(BodyId id, BodyDef def) => Native.WorldSetBody(_handle, id, &def).Check();

    public bool SetBodyUserData(BodyId id, ulong userData) =>
        Native.WorldSetBodyUserData(_handle, id, userData).Check();

    public bool Remove(BodyId id) => Native.WorldRemoveBody(_handle, id).Check();

    /// <summary>Moves a body now, by a distance. Only an actor can be stopped. A stale id throws.</summary>
    public MoveResult MoveBody(BodyId id, Vec2 motion, MoveOptions? options = null)
    {
        MoveOptions given = options ?? DefaultOptions;
        return Native.WorldMoveBody(_handle, id, motion, &given, out MoveResult result).Then(result);
    }

    /// <summary>
    /// The very result of <see cref="MoveBody"/> on each in order, but faster. The spans are of one
    /// length, unless the places are left empty.
    /// </summary>
    public void MoveBodies(ReadOnlySpan<BodyId> ids, ReadOnlySpan<Vec2> motions,
        Span<BodyPlace> places = default, MoveOptions? options = null)
    {
        MoveOptions given = options ?? DefaultOptions;
        fixed (BodyId* firstId = ids)
        fixed (Vec2* firstMotion = motions)
        fixed (BodyPlace* firstPlace = places)
        {
            Native.WorldMoveBodies(_handle, firstId, (nuint)ids.Length, firstMotion, (nuint)motions.Length,
                firstPlace, (nuint)places.Length, &given).Check();
        }
    }

    /// <summary>Overlapping actors on these layers push each other apart, by up to a distance.</summary>
    public void SeparateBodies(uint layers, float maxPush) =>
        Native.WorldSeparateBodies(_handle, layers, maxPush).Check();

    /// <summary>The first thing in the way.</summary>
    public CastHit? CastRay(Vec2 from, Vec2 motion, Filter? filter = null)
    {
        Filter given = filter ?? DefaultFilter;
        return Native.WorldCastRay(_handle, from, motion, &given, out CastHit hit).IfFound(hit);
    }

    /// <inheritdoc cref="CastRay"/>
    public CastHit? CastBox(Box box, Vec2 motion, Filter? filter = null)
    {
        Filter given = filter ?? DefaultFilter;
        return Native.WorldCastBox(_handle, box, motion, &given, out CastHit hit).IfFound(hit);
    }

    /// <summary>
    /// Writes every body that a cast meets, in order, and then the tile that ends it, as far as the
    /// span reaches. Returns how many there are, which may be more.
    /// </summary>
    public int CastAll(Box box, Vec2 motion, Span<CastHit> hits, Filter? filter = null)
    {
        Filter given = filter ?? DefaultFilter;
        fixed (CastHit* first = hits)
        {
            return (int)Native.WorldCastAll(_handle, box, motion, &given, first, (nuint)hits.Length,
                out nuint count).Then(count);
        }
    }

    /// <summary>Measures to a box's nearest point, through walls.</summary>
    public BodyId? NearestBody(Vec2 from, float range, Filter? filter = null)
    {
        Filter given = filter ?? DefaultFilter;
        return Native.WorldNearestBody(_handle, from, range, &given, out BodyId id).IfFound(id);
    }

    /// <summary>Whether a box overlaps nothing that the filter sees.</summary>
    public bool IsFree(Box box, Filter? filter = null)
    {
        Filter given = filter ?? DefaultFilter;
        return Native.WorldIsFree(_handle, box, &given, out byte free).Then(free) != 0;
    }

    /// <summary>Whether a box overlaps a cell with that tag, or lies against a filled one.</summary>
    public bool Touches(Box box, byte tag) =>
        Native.WorldTouches(_handle, box, tag, out byte touches).Then(touches) != 0;

    /// <summary>
    /// Writes the bodies that overlap an area, oldest first, as far as the span reaches. Returns how
    /// many there are, which may be more.
    /// </summary>
    public int BodiesIn(Box area, Span<BodyId> ids, Filter? filter = null)
    {
        Filter given = filter ?? DefaultFilter;
        fixed (BodyId* first = ids)
        {
            return (int)Native.WorldBodiesIn(_handle, area, &given, first, (nuint)ids.Length,
                out nuint count).Then(count);
        }
    }

    /// <summary>As <see cref="ReadItems"/>, for bodies. Only agents are alpha of the way through the last step.</summary>
    public int ReadBodies(Box area, BodyColumns columns, float alpha = 1, Filter? filter = null) =>
        Fill(columns, filter ?? DefaultFilter, null, area, alpha);

    /// <summary>
    /// Writes the bodies within reach, nearest first and on a tie the oldest, as far as the shortest
    /// column reaches. Returns how many it wrote, and costs only that.
    /// </summary>
    public int FindBodies(Reach reach, BodyColumns columns, Filter? filter = null) =>
        Fill(columns, filter ?? DefaultFilter, &reach, default, default);

    /// <summary>Pins the columns, and fills them from the reach, or without one from the area.</summary>
    private int Fill(BodyColumns columns, Filter filter, Reach* reach, Box area, float alpha)
    {
        fixed (Vec2* centers = columns.Centers, velocities = columns.Velocities)
        fixed (BodyId* ids = columns.Ids)
        fixed (AgentKindId* kinds = columns.Kinds)
        fixed (ulong* userData = columns.UserData)
        fixed (byte* tags = columns.Tags)
        {
            var pinned = new NativeBodyColumns
            {
                Capacity = (uint)columns.Room,
                Centers = centers,
                Velocities = velocities,
                Ids = ids,
                Kinds = kinds,
                UserData = userData,
                Tags = tags,
            };
            Status status = reach != null
                ? Native.WorldFindBodies(_handle, reach, &pinned, &filter, out nuint count)
                : Native.WorldReadBodies(_handle, area, &pinned, alpha, &filter, out count);
            return (int)status.Then(count);
        }
    }
}
