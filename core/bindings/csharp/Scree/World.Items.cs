using System;

namespace Scree;

public sealed unsafe partial class World
{
    private static readonly uint ItemDefSize = (uint)sizeof(ItemDef);
    private static readonly BlastOptions DefaultBlastOptions = new();
    private ItemDef[] _itemDefs = [];

    public ItemKindId AddItemKind(ItemKindDef def) =>
        Native.WorldAddItemKind(_handle, &def, out ItemKindId id).Then(id);

    public ItemKindDef? ItemKind(ItemKindId id)
    {
        var def = new ItemKindDef();
        return Native.WorldItemKind(_handle, id, ref def).IfFound(def);
    }

    public ItemId AddItem(ItemDef def)
    {
        def._structSize = ItemDefSize;
        return Native.WorldAddItem(_handle, &def, out ItemId id).Then(id);
    }

    /// <summary>Adds all or none. The ids are left empty, or as long as the definitions.</summary>
    public void AddItems(ReadOnlySpan<ItemDef> defs, Span<ItemId> ids = default)
    {
        // The elements of a new array have not been through the constructor. For an item that is
        // fine, as its defaults are zero, but each needs its size.
        if (_itemDefs.Length < defs.Length)
        {
            _itemDefs = new ItemDef[Math.Max(defs.Length, 2 * _itemDefs.Length)];
        }
        for (int index = 0; index < defs.Length; index++)
        {
            _itemDefs[index] = defs[index] with { _structSize = ItemDefSize };
        }
        fixed (ItemDef* firstDef = _itemDefs)
        fixed (ItemId* firstId = ids)
        {
            Native.WorldAddItems(_handle, firstDef, (nuint)defs.Length, firstId, (nuint)ids.Length).Check();
        }
    }

    public ItemState? Item(ItemId id) => Native.WorldItem(_handle, id, out ItemState state).IfFound(state);

    /// <summary>Wakes the item and ends its chase.</summary>
    public bool SetItem(ItemId id, ItemDef def)
    {
        def._structSize = ItemDefSize;
        return Native.WorldSetItem(_handle, id, &def).Check();
    }

    /// <summary>Wakes them and ends their chases. Stale ids are skipped.</summary>
    public void SetItemVelocities(ReadOnlySpan<ItemId> ids, ReadOnlySpan<Vec2> velocities)
    {
        fixed (ItemId* firstId = ids)
        fixed (Vec2* firstVelocity = velocities)
        {
            Native.WorldSetItemVelocities(_handle, firstId, (nuint)ids.Length, firstVelocity, (nuint)velocities.Length).Check();
        }
    }

    public bool SetItemUserData(ItemId id, ulong userData) =>
        Native.WorldSetItemUserData(_handle, id, userData).Check();

    public bool Remove(ItemId id) => Native.WorldRemoveItem(_handle, id).Check();

    /// <summary>A chasing item drops, and ignores that magnet for a time. False if it chases none.</summary>
    public bool ReleaseItem(ItemId id, float seconds) => Native.WorldReleaseItem(_handle, id, seconds).Check();

    /// <summary>Adds a speed, straight away from the center, to each free item in the radius.</summary>
    public void BlastItems(Vec2 center, float radius, float speed, BlastOptions? options = null)
    {
        BlastOptions given = options ?? DefaultBlastOptions;
        Native.WorldBlastItemsWith(_handle, center, radius, speed, &given).Check();
    }

    public int ItemCount => (int)Native.WorldItemCount(_handle, out nuint count).Then(count);

    /// <summary>Those that fly, slide or chase.</summary>
    public int AwakeItemCount => (int)Native.WorldAwakeItemCount(_handle, out nuint count).Then(count);

    /// <summary>
    /// Writes the items on some layers that overlap an area, in no order, as far as the shortest column
    /// reaches. Returns how many there are, which may be more. Centers are alpha of the way through
    /// the last step.
    /// </summary>
    public int ReadItems(Box area, ItemColumns columns, float alpha = 1, uint layers = Layers.All)
    {
        fixed (Vec2* centers = columns.Centers, velocities = columns.Velocities)
        fixed (ItemKindId* kinds = columns.Kinds)
        fixed (ItemId* ids = columns.Ids)
        fixed (ulong* userData = columns.UserData)
        {
            var pinned = new NativeItemColumns
            {
                Capacity = (uint)columns.Room,
                Centers = centers,
                Velocities = velocities,
                Kinds = kinds,
                Ids = ids,
                UserData = userData,
            };
            return (int)Native.WorldReadItemsOn(_handle, area, &pinned, alpha, layers, out nuint count).Then(count);
        }
    }

    public MagnetId AddMagnet(MagnetDef def) => Native.WorldAddMagnet(_handle, &def, out MagnetId id).Then(id);

    public MagnetDef? Magnet(MagnetId id)
    {
        var def = new MagnetDef();
        return Native.WorldMagnet(_handle, id, ref def).IfFound(def);
    }

    public bool SetMagnet(MagnetId id, MagnetDef def) => Native.WorldSetMagnet(_handle, id, &def).Check();

    public bool SetMagnetCenter(MagnetId id, Vec2 center) =>
        Native.WorldSetMagnetCenter(_handle, id, center).Check();

    public bool Remove(MagnetId id) => Native.WorldRemoveMagnet(_handle, id).Check();
}
