using System;

namespace Scree;

/// <summary>A moment of one world, kept in memory for <see cref="World.Rewind"/>. It starts empty.</summary>
public sealed class Snapshot : IDisposable
{
    private readonly SnapshotHandle _handle;

    public Snapshot() => Native.SnapshotCreate(out _handle).Check();

    public void Dispose() => _handle.Dispose();

    internal static SnapshotHandle HandleOf(Snapshot snapshot) =>
        snapshot?._handle ?? throw new ArgumentNullException(nameof(snapshot));
}

public sealed unsafe partial class World
{
    /// <summary>A digest of all that decides the world's future. It is the same in every language.</summary>
    public ulong StateHash() => Native.WorldStateHash(_handle, out ulong hash).Then(hash);

    /// <summary>Every later version opens it, in any language.</summary>
    public byte[] Save()
    {
        var bytes = new byte[Native.WorldSave(_handle, null, 0, out nuint count).Then(count)];
        fixed (byte* first = bytes)
        {
            return Native.WorldSave(_handle, first, count, out _).Then(bytes);
        }
    }

    public void Restore(ReadOnlySpan<byte> bytes)
    {
        fixed (byte* first = bytes)
        {
            Native.WorldRestore(_handle, first, (nuint)bytes.Length).Check();
        }
    }

    /// <summary>As <see cref="Save"/>, but in memory and far faster. It reuses the snapshot.</summary>
    public void TakeSnapshot(Snapshot snapshot) =>
        Native.WorldTakeSnapshot(_handle, Snapshot.HandleOf(snapshot)).Check();

    public void Rewind(Snapshot snapshot) => Native.WorldRewind(_handle, Snapshot.HandleOf(snapshot)).Check();
}
