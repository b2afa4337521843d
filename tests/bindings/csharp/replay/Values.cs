using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;
using Scree;

namespace Replay;

/// <summary>A recording's values as C# has them. ../../replay/format.hpp gives their form.</summary>
internal sealed class Values
{
    private static readonly Dictionary<Type, Dictionary<string, MemberInfo>> Fields = [];
    private readonly HashSet<MemberInfo> _set = [];

    /// <summary>What each line's call gave.</summary>
    public List<object?> Results { get; } = [];

    /// <summary>The fields of definitions that kept their default throughout.</summary>
    public IEnumerable<string> NeverSet => _set.Select(field => field.DeclaringType!).Distinct()
        .SelectMany(type => FieldsOf(type).Values).Except(_set).Select(field => $"{field.DeclaringType!.Name}.{field.Name}");

    public static ulong? BitsOf(object value) =>
        value.GetType().GetProperty("Bits")?.GetValue(value) is { } bits ? Convert.ToUInt64(bits, null) : null;

    public object? Decode(JsonNode json, Type type)
    {
        type = Nullable.GetUnderlyingType(type) ?? type;
        if (json is JsonArray list)
        {
            var array = Array.CreateInstance(type.GenericTypeArguments[0], list.Count);
            for (int index = 0; index < list.Count; index++)
            {
                array.SetValue(Decode(list[index]!, type.GenericTypeArguments[0]), index);
            }
            return array;
        }
        return json is not JsonObject fields || IsScalar(fields) ? Scalar(json, type)
            : fields["$line"] is { } line ? Results[(int)line - 1]
            : fields["$room"] is { } room ? Array.CreateInstance(type.GenericTypeArguments[0], (int)room)
            : type.IsByRefLike ? type.GetProperties().ToDictionary(
                column => column.Name, column => Decode(fields.Single(each => PascalCase(each.Key) == column.Name).Value!, column.PropertyType))
            : type == typeof(Tile) ? TileFrom(fields)
            : StructFrom(fields, type);
    }

    /// <summary>A field that only one of them has is a difference too.</summary>
    public static void ExpectSame(JsonNode? wanted, object? got, string path)
    {
        if (wanted is JsonArray list && got is IEnumerable sequence)
        {
            object[] elements = [.. sequence];
            ExpectSame(list.Count, elements.Length, $"the length of {path}");
            for (int index = 0; index < list.Count; index++)
            {
                ExpectSame(list[index], elements[index], $"{path}.{index}");
            }
        }
        else if (wanted is JsonObject fields && !IsScalar(fields) && got is not null)
        {
            Dictionary<string, object?> parts = got as Dictionary<string, object?> ?? FieldsOf(got.GetType()).ToDictionary(
                each => each.Key, each => each.Value is FieldInfo field ? field.GetValue(got) : ((PropertyInfo)each.Value).GetValue(got));
            ExpectSame(fields.Count, parts.Count, $"the number of fields of {path}");
            foreach ((string name, JsonNode? field) in fields)
            {
                ExpectSame(field, parts[PascalCase(name)], $"{path}.{name}");
            }
        }
        else if (wanted is null || got is null ? !ReferenceEquals(wanted, got) : !Exact(Scalar(wanted, got.GetType())).Equals(Exact(got)))
        {
            throw new InvalidDataException($"{path} is {got ?? "null"}, not {wanted?.ToJsonString() ?? "null"}");
        }
    }

    private static object Exact(object value) => value is float number ? BitConverter.SingleToInt32Bits(number) : value;

    private static bool IsScalar(JsonObject json) => (json["$enum"] ?? json["$float"] ?? json["$hex"]) is not null;

    private static object Scalar(JsonNode json, Type type) => json switch
    {
        JsonObject when json["$enum"] is { } name => Enum.Parse(type, PascalCase((string)name!)),
        JsonObject when json["$float"] is { } name => float.Parse((string)name!, CultureInfo.InvariantCulture),
        JsonObject => Convert.ToUInt64((string)json["$hex"]!, 16),
        _ when type.GetProperty("Bits") is { } bits => Activator.CreateInstance(type, Scalar(json, bits.PropertyType))!,
        _ => json.Deserialize(type)!,
    };

    private static Tile TileFrom(JsonObject json)
    {
        string shape = PascalCase((string)json["shape"]!["$enum"]!);
        object? plain = json["left_height"] is { } left
            ? typeof(Tile).GetMethod(shape)!.Invoke(null, [(float)left, (float)json["right_height"]!])
            : typeof(Tile).GetProperty(shape)!.GetValue(null);
        return ((Tile)plain!).WithTag((byte)json["tag"]!);
    }

    /// <summary>A struct's constructors take turns. Each takes its fields, or else all their numbers.</summary>
    private object StructFrom(JsonObject json, Type type)
    {
        ConstructorInfo[] constructors = type.GetConstructors();
        ConstructorInfo constructor = constructors[Results.Count % constructors.Length];
        ParameterInfo[] parameters = constructor.GetParameters();
        if (parameters.Length > 0)
        {
            IEnumerable<JsonNode> parts = parameters.Length == json.Count ? json.Select(each => each.Value!) : Numbers(json);
            return constructor.Invoke([.. parts.Zip(parameters, (part, parameter) => Decode(part, parameter.ParameterType))]);
        }
        object made = constructor.Invoke([]);
        foreach ((string name, JsonNode? value) in json)
        {
            MemberInfo member = FieldsOf(type)[PascalCase(name)];
            (member as FieldInfo)?.SetValue(made, Decode(value!, ((FieldInfo)member).FieldType));
            (member as PropertyInfo)?.SetValue(made, Decode(value!, ((PropertyInfo)member).PropertyType));
            _set.Add(member);
        }
        return made;
    }

    private static IEnumerable<JsonNode> Numbers(JsonNode json) =>
        json is JsonObject fields ? fields.SelectMany(each => Numbers(each.Value!)) : [json];

    private static Dictionary<string, MemberInfo> FieldsOf(Type type) => Fields.GetValueOrDefault(type) ?? (Fields[type] =
        type.GetMembers().Where(member => member is FieldInfo or PropertyInfo { CanWrite: true }).ToDictionary(member => member.Name));

    private static string PascalCase(string name) => string.Concat(name.Split('_').Select(word => char.ToUpperInvariant(word[0]) + word[1..]));
}
