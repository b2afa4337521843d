// Usage: Program RECORDING. Makes each recorded call through the package's public API. It fails
// unless it met every method, and every field of what those take.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json.Nodes;
using Replay;

var values = new Values();
Dictionary<string, Method> methods = Method.All().ToDictionary(method => method.Key);
HashSet<string> neverCalled = [.. methods.Keys];
string before = "";
foreach (string text in File.ReadLines(args[0]))
{
    JsonObject line = JsonNode.Parse(text)!.AsObject();
    (string call, int number) = ((string)line["call"]!, values.Results.Count + 1);
    try
    {
        neverCalled.Remove(Method.KeyOf(call));
        Play(methods[Method.KeyOf(call)], line);
    }
    catch (Exception error)
    {
        Console.Error.WriteLine($"Line {number}, {call} (after {before}): {error}");
        return 1;
    }
    before = call;
}
string[] missed = [.. neverCalled, .. values.NeverSet];
if (missed.Length > 0)
{
    Console.Error.WriteLine($"Never replayed: {string.Join(", ", missed)}");
    return 1;
}
Console.WriteLine($"{values.Results.Count} calls, {values.Results[^2]:x16}");
return 0;

void Play(Method method, JsonObject line)
{
    var recorded = new Queue<JsonNode?>(line["args"]!.AsArray());
    object? output = null;
    object?[] given = [.. method.Parameters.Select(parameter =>
    {
        // What C++ lists through a callback, C# writes into a span.
        if (parameter.IsOutput && line["result"] is JsonArray list)
        {
            return output = Array.CreateInstance(parameter.Type.GenericTypeArguments[0], list.Count + 8);
        }
        object? value = recorded.Count > 0 ? values.Decode(recorded.Dequeue()!, parameter.Type) : parameter.Default;
        output = parameter.IsOutput ? value : output;
        return value;
    })];
    object? result = method.Invoke(given);
    values.Results.Add(result);

    string? match = (string?)line["match"];
    if (line.TryGetPropertyValue("result", out JsonNode? wanted))
    {
        int? length = match == "first" ? 1 : output is Array ? (int?)result : null;
        Values.ExpectSame(wanted, length is null ? result : Rows(output ?? result).Take(length.Value), "result");
    }
    if (line["filled"] is { } filled)
    {
        Values.ExpectSame(filled, output is Dictionary<string, object?> columns ? Written(columns) : output, "filled");
    }

    Dictionary<string, object?> Written(Dictionary<string, object?> columns)
    {
        object[] ids = Rows(columns["Ids"])[..(int)result!];
        int[] order = [.. Enumerable.Range(0, ids.Length).OrderBy(row => match == "any_order" ? Values.BitsOf(ids[row]) : 0)];
        return columns.ToDictionary(column => column.Key, column => (object?)order.Select(row => ((Array)column.Value!).GetValue(row)));
    }
}

static object[] Rows(object? array) => [.. ((Array)array!).Cast<object>()];
