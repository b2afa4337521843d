namespace System.Runtime.CompilerServices;

/// <summary>The compiler needs it for the ids' init accessors, and netstandard2.1 lacks it.</summary>
internal static class IsExternalInit;
