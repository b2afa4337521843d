// For C#: the enumerations, the ids, blittable structs, and the imported functions.

import {
    type Alias,
    type Api,
    camelCase,
    type Enumeration,
    flagOf,
    holdsPointers,
    isArray,
    isDefinition,
    isInternal,
    isValue,
    type Procedure,
    pascalCase,
    type Struct,
    type Type,
    type Variable,
} from "./api.js";

const primitives: Readonly<Record<string, string>> = {
    bool: "byte",
    char: "byte",
    float: "float",
    int32_t: "int",
    layers: "uint",
    size_t: "nuint",
    uint8_t: "byte",
    uint32_t: "uint",
    uint64_t: "ulong",
    void: "void",
};

function doc(comment: string): string {
    const text = comment.replace(/`(\w+)`/g, (_, name: string) => `<c>${pascalCase(name)}</c>`);
    return text === "" ? "" : `/// <summary>${text}</summary>\n`;
}

/** A struct of pointers is private to the binding, which gives its name to one of spans. */
function nameOf(api: Api, type: string): string {
    const prefix = holdsPointers(api.structs.get(type)) ? "Native" : "";
    return primitives[type] ?? prefix + pascalCase(type);
}

function enumeration({ name, comment, values }: Enumeration, api: Api): string {
    const members = values.map((v) => `${doc(v.comment)}${pascalCase(v.name)} = ${v.value},`);
    const base = nameOf(api, api.baseOf(name));
    const access = name === "status" ? "internal" : "public";
    return `${doc(comment)}${access} enum ${pascalCase(name)} : ${base} {\n${members.join("\n")}\n}`;
}

function id({ name, comment, base }: Alias, api: Api): string {
    return `${doc(comment)}public readonly record struct ${pascalCase(name)}(${nameOf(api, base)} Bits) {
        public bool IsNone => Bits == 0;
    }`;
}

/** `bool` and nullable types are not blittable, so those are properties over private bytes. */
function member(field: Variable, struct: Struct, api: Api): string {
    const [name, stored] = [pascalCase(field.name), `_${camelCase(field.name)}`];
    const type = api.handles.has(field.type.name)
        ? "IntPtr"
        : nameOf(api, field.type.name) + "*".repeat(field.type.pointers);
    const flag = flagOf(struct, field);
    if (field.type.length !== undefined) {
        const others = Array.from(
            { length: field.type.length - 1 },
            (_, i) => `, ${stored}${i + 1}`,
        );
        return `private ${type} ${stored}${others.join("")};`;
    }
    if (!isValue(field) || isInternal(field) || field.name === "count") {
        return `internal ${type} ${stored};`;
    }
    if (flag !== undefined && field.type.pointers === 0) {
        const set = `_${camelCase(flag.name)}`;
        return `private ${type} ${stored};\n${doc(field.comment)}public ${type}? ${name} {
            readonly get => ${set} != 0 ? ${stored} : null;
            set => (${set}, ${stored}) = (value.HasValue ? (byte)1 : (byte)0, value ?? default);
        }`;
    }
    if (field.type.name === "bool") {
        return `private byte ${stored};\n${doc(field.comment)}public bool ${name} {
            readonly get => ${stored} != 0;
            set => ${stored} = value ? (byte)1 : (byte)0;
        }`;
    }
    return `${doc(field.comment)}public ${type} ${name};`;
}

function structure(struct: Struct, api: Api): string {
    const name = nameOf(api, struct.name);
    const kind = holdsPointers(struct)
        ? "internal unsafe struct"
        : "public unsafe partial record struct";
    const members = struct.fields.map((field) => member(field, struct, api));
    if (isDefinition(struct)) {
        members.push(`/// <summary>Gives every field its default.</summary>
        public ${name}() {
            this = default;
            fixed (${name}* self = &this) {
                Native.${pascalCase(struct.name)}Init(self, (nuint)sizeof(${name})).Check();
            }
        }`);
    }
    return `${doc(struct.comment)}[StructLayout(LayoutKind.Sequential)]
    ${kind} ${name} {\n${members.join("\n")}\n}`;
}

function parameterType(type: Type, isList: boolean, api: Api): string {
    const name = nameOf(api, type.name);
    if (api.handles.has(type.name)) {
        // A map that is lent must not get a handle that would destroy it.
        const made = type.isConst ? "out IntPtr" : `out ${name}Handle`;
        return type.pointers === 1 ? `${name}Handle` : made;
    }
    if (type.pointers === 0) {
        return name;
    }
    if (type.pointers === 2) {
        return `out ${name}*`;
    }
    if (isList || type.isConst) {
        return `${name}*`;
    }
    return `${isDefinition(api.structs.get(type.name)) ? "ref" : "out"} ${name}`;
}

function imported(procedure: Procedure, api: Api): string {
    const { name, result, parameters } = procedure;
    const declared = parameters.map((parameter, index) => {
        const type = name.endsWith("_destroy")
            ? "IntPtr"
            : parameterType(parameter.type, isArray(procedure, index), api);
        return `${type} @${camelCase(parameter.name)}`;
    });
    const returned = result.pointers > 0 ? "IntPtr" : nameOf(api, result.name);
    return `[DllImport(Library, EntryPoint = "scree_${name}", CallingConvention = CallingConvention.Cdecl)]
    internal static extern ${returned} ${pascalCase(name)}(${declared.join(", ")});`;
}

export function csharp(api: Api): string {
    const ids = [...api.aliases.values()].filter((alias) => alias.name.endsWith("_id"));
    return [
        `// <auto-generated/>
        #nullable enable
        #pragma warning disable CS0169, CS0649, CS1591 // C sets some fields, and names say enough.
        using System;
        using System.Runtime.InteropServices;
        namespace Scree;`,
        ...[...api.enumerations.values()].map((each) => enumeration(each, api)),
        ...ids.map((alias) => id(alias, api)),
        ...[...api.structs.values()].map((struct) => structure(struct, api)),
        "internal static unsafe partial class Native {",
        ...api.procedures.map((procedure) => imported(procedure, api)),
        "}\n",
    ].join("\n\n");
}
