using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Scree;

/// <summary>The arguments of scree_load_level, which it keeps pinned, and the last result.</summary>
internal sealed unsafe class LevelRequest(string path, LevelOptions options) : IDisposable
{
    /// <summary>The loader's limit on all the files of one level.</summary>
    private const long MostBytes = 128 << 20;

    private readonly List<GCHandle> _pins = [];
    private readonly List<NativeLevelFile> _files = [];
    private long _byteCount;
    private NativeLevel* _level;

    /// <summary>The result lasts until the next call.</summary>
    internal NativeLevel* Load(Tile[]? classified = null)
    {
        IntPtr[] projects = options.ProjectFiles?.Select(name => (IntPtr)PinText(name)).ToArray() ?? [];
        var given = new NativeLevelOptions
        {
            Layer = PinText(options.Layer),
            OneWayLayer = PinText(options.OneWayLayer),
            Level = PinText(options.Level),
            TileSize = options.TileSize,
            CsvEmpty = options.CsvEmpty,
            Classify = options.Classify is not null,
            Classified = Pin(classified),
            ClassifiedCount = (uint)(classified?.Length ?? 0),
            AsksForFiles = options.ReadFile is not null,
            Files = Pin(_files.ToArray()),
            FileCount = (uint)_files.Count,
            ProjectFiles = (byte**)Pin(projects),
            ProjectFileCount = (uint)projects.Length,
            _hasProjectFiles = options.ProjectFiles is null ? (byte)0 : (byte)1,
        };
        DestroyLevel();
        Native.LoadLevel(PinText(path), &given, out _level).Check();
        return _level;
    }

    /// <summary>Stops once the loader has enough to refuse the level.</summary>
    internal void ReadFiles(string[] names)
    {
        foreach (string name in names)
        {
            byte[]? bytes = options.ReadFile?.Invoke(name);
            long size = bytes?.LongLength ?? 0;
            _files.Add(new NativeLevelFile
            {
                Path = PinText(name),
                Bytes = Pin(bytes),
                Size = (ulong)size,
                IsMissing = bytes is null,
                IsUnreadable = false,
            });
            if ((_byteCount += size) > MostBytes)
            {
                return;
            }
        }
    }

    public void Dispose()
    {
        DestroyLevel();
        _pins.ForEach(pin => pin.Free());
    }

    private void DestroyLevel()
    {
        Native.LevelDestroy((IntPtr)_level);
        _level = null;
    }

    private T* Pin<T>(T[]? values) where T : unmanaged
    {
        _pins.Add(GCHandle.Alloc(values, GCHandleType.Pinned));
        return (T*)_pins[^1].AddrOfPinnedObject();
    }

    private byte* PinText(string? text) => text?.Contains('\0') == true
        ? throw new ScreeException("a path or a name has a null character")
        : Pin(text is null ? null : Encoding.UTF8.GetBytes(text + '\0'));
}
