using System;

namespace Scree;

/// <summary>A managed copy of one of a world's lists, so that no span can outlive its memory.</summary>
internal sealed unsafe class EventBuffer<T>(EventBuffer<T>.Lister list) where T : unmanaged
{
    internal delegate Status Lister(WorldHandle world, T* first, nuint capacity, out nuint count);

    private T[] _elements = [];

    internal ReadOnlySpan<T> Read(WorldHandle world)
    {
        for (T[] elements = _elements; ;)
        {
            fixed (T* first = elements)
            {
                int total = (int)list(world, first, (nuint)elements.Length, out nuint count).Then(count);
                if (total <= elements.Length)
                {
                    return elements.AsSpan(0, total);
                }
                _elements = elements = new T[total + total / 2];
            }
        }
    }
}
