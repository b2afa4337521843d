using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Text.RegularExpressions;
using Scree;

namespace Replay;

internal sealed record Parameter(Type Type, object? Default)
{
    public bool IsOutput => Type.IsByRefLike && Type.Name != "ReadOnlySpan`1";
}

/// <summary>
/// A public method, constructor or accessor. Reflection cannot pass spans, so it is compiled into a
/// function that takes an array for a span, and a dictionary of arrays for columns.
/// </summary>
internal sealed class Method
{
    private readonly Func<object?[], object?> _call;

    private Method(MethodBase method)
    {
        Key = KeyOf(NameInC(method));
        IEnumerable<Parameter> declared = method.GetParameters().Select(each =>
            new Parameter(each.ParameterType.IsByRef ? each.ParameterType.GetElementType()! : each.ParameterType, each.DefaultValue));
        bool hasObject = !method.IsStatic && !method.IsConstructor;
        Parameters = hasObject ? [new(method.DeclaringType!, null), .. declared] : [.. declared];

        ParameterExpression given = Expression.Parameter(typeof(object[]));
        Expression[] args = [.. Parameters.Select((each, index) =>
            Unbox(Expression.ArrayIndex(given, Expression.Constant(index)), each.Type))];
        Expression call = method is not MethodInfo function ? Expression.New((ConstructorInfo)method, args)
            : hasObject ? Expression.Call(args[0], function, args[1..])
            : Expression.Call(function, args);
        call = call.Type == typeof(void) ? Expression.Block(call, Expression.Constant(null))
            : call.Type.IsByRefLike ? Expression.Call(call, "ToArray", null)
            : call;
        _call = Expression.Lambda<Func<object?[], object?>>(Expression.Convert(call, typeof(object)), given).Compile();
    }

    public string Key { get; }

    /// <summary>The object comes first, if there is one.</summary>
    public Parameter[] Parameters { get; }

    public object? Invoke(object?[] args) => _call(args);

    /// <summary>The same for a name in C and in C#. Default arguments stand in for C's long forms.</summary>
    public static string KeyOf(string name) => Regex.Replace(name, "_(on|with)$|_", "").ToLowerInvariant();

    public static IEnumerable<Method> All()
    {
        const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;
        Type[] classes = [typeof(World), typeof(TileMap), typeof(ReadOnlyTileMap), typeof(Snapshot), typeof(Geometry)];
        Type[] structs = [typeof(Vec2), typeof(Box)];
        return classes.SelectMany(type => type.GetMembers(Own).OfType<MethodBase>())
            .Concat(structs.SelectMany(type => type.GetMethods(Own)).Where(each => !each.IsSpecialName && !each.IsVirtual))
            .Select(method => new Method(method));
    }

    private static string NameInC(MethodBase method)
    {
        string owner = Regex.Replace(method.DeclaringType!.Name, "^ReadOnly|^Geometry$", "");
        return method.Name switch
        {
            ".ctor" => owner + "Create",
            "Dispose" => owner + "Destroy",
            "ContentEquals" => owner + "Equals",
            "Remove" => owner + "Remove" + method.GetParameters()[0].ParameterType.Name[..^"Id".Length],
            "SupportedIsas" => method.Name,
            string name => owner + name.Replace("get_", ""),
        };
    }

    private static Expression Unbox(Expression value, Type type)
    {
        if (!type.IsByRefLike)
        {
            return Expression.Convert(value, type);
        }
        if (type.IsGenericType)
        {
            return Expression.Convert(Expression.Convert(value, type.GenericTypeArguments[0].MakeArrayType()), type);
        }
        Expression columns = Expression.Convert(value, typeof(Dictionary<string, object?>));
        return Expression.MemberInit(Expression.New(type), type.GetProperties().Select(column => Expression.Bind(
            column, Unbox(Expression.Property(columns, "Item", Expression.Constant(column.Name)), column.PropertyType))));
    }
}
