using System;
using System.Runtime.InteropServices;

namespace Scree;

/// <summary>Bad input. The message names the value, and the call has changed nothing.</summary>
public sealed class ScreeException(string message) : Exception(message);

/// <summary>The other part, with the imported functions, is generated from the C headers.</summary>
internal static partial class Native
{
    private const string Library = "scree_native";

    /// <summary>Throws for an error. False if the call found nothing.</summary>
    internal static bool Check(this Status status) => status switch
    {
        Status.Ok or Status.ShortArray => true, // The count tells of a short array.
        Status.None => false,
        Status.OutOfMemory => throw new InsufficientMemoryException(Message()),
        _ => throw new ScreeException(Message()),
    };

    /// <summary>The result of a call that always has one.</summary>
    internal static T Then<T>(this Status status, in T result)
    {
        status.Check();
        return result;
    }

    internal static T? IfFound<T>(this Status status, in T result) where T : struct =>
        status.Check() ? result : null;

    private static string Message() => Marshal.PtrToStringUTF8(LastError());
}
