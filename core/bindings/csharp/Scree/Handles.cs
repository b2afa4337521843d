using System;
using Microsoft.Win32.SafeHandles;

namespace Scree;

internal sealed class WorldHandle() : SafeHandleZeroOrMinusOneIsInvalid(ownsHandle: true)
{
    protected override bool ReleaseHandle()
    {
        Native.WorldDestroy(handle);
        return true;
    }
}

internal sealed class SnapshotHandle() : SafeHandleZeroOrMinusOneIsInvalid(ownsHandle: true)
{
    protected override bool ReleaseHandle()
    {
        Native.SnapshotDestroy(handle);
        return true;
    }
}

internal sealed class TileMapHandle : SafeHandleZeroOrMinusOneIsInvalid
{
    private WorldHandle? _lender;

    public TileMapHandle() : base(ownsHandle: true) { }

    /// <summary>A map that something else keeps in memory for as long as this is used.</summary>
    internal TileMapHandle(IntPtr borrowed) : base(ownsHandle: false) => SetHandle(borrowed);

    /// <summary>A world's own map, which keeps that world in memory until it is released.</summary>
    internal static TileMapHandle LentBy(WorldHandle world)
    {
        Native.WorldTiles(world, out IntPtr tiles).Check();
        var lent = new TileMapHandle { _lender = world };
        bool added = false;
        world.DangerousAddRef(ref added);
        lent.SetHandle(tiles);
        return lent;
    }

    protected override bool ReleaseHandle()
    {
        if (_lender is null)
        {
            Native.TileMapDestroy(handle);
        }
        else
        {
            _lender.DangerousRelease();
        }
        return true;
    }
}
