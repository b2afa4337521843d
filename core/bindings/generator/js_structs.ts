// For JavaScript: a class for each struct, and the functions that read and write it in memory.

import {
    type Api,
    camelCase,
    flagOf,
    holdsPointers,
    isDefinition,
    isInternal,
    isValue,
    pascalCase,
    resultOfChange,
    type Struct,
    type Variable,
} from "./api.js";
import type { Layout } from "./layout.js";

const views: Readonly<Record<string, string>> = {
    float: "Float32",
    int32_t: "Int32",
    uint8_t: "Uint8",
    uint32_t: "Uint32",
    size_t: "Uint32",
};

function doc(comment: string): string {
    const text = comment.replace(/`(\w+)`/g, (_, name: string) => `\`${camelCase(name)}\``);
    return text === "" ? "" : `/** ${text} */\n`;
}

// These two test in place, because passing a large number or a fraction to a function might box it.

function checkedNumber(value: string, label: string, rule: string): string {
    return `typeof ${value} === "number" ? ${value} : check.reject("${label}", ${value}, "${rule}")`;
}

/** JavaScript's bit operators give signed results, such as `~2`. */
function checkedLayers(value: string, label: string): string {
    return `(${value} | 0) === ${value} || ${value} >>> 0 === ${value}
        ? ${value} | 0 : check.reject("${label}", ${value}, "a set of 32 bits")`;
}

/** The expressions for one value, by its C type. */
export class JsValues {
    constructor(readonly api: Api) {}

    typeOf(type: string): string {
        if (type === "bool") {
            return "boolean";
        }
        return this.api.structs.has(type) || this.api.aliases.has(type)
            ? pascalCase(type)
            : "number";
    }

    /** A definition may leave fields out. */
    inputTypeOf(type: string): string {
        const name = this.typeOf(type);
        return isDefinition(this.api.structs.get(type)) ? `Partial<${name}>` : name;
    }

    zeroOf(type: string): string {
        const first = this.api.enumerations.get(type)?.values[0];
        if (first !== undefined) {
            return `"${camelCase(first.name)}"`;
        }
        if (this.api.structs.has(type)) {
            return `new ${pascalCase(type)}()`;
        }
        return type === "bool" ? "false" : "0";
    }

    /** Of a type that is no struct. */
    load(type: string, at: string): string {
        const base = this.api.baseOf(type);
        if (base === "uint64_t") {
            return `${type.endsWith("_id") ? "readId" : "readUint64"}(${at})[0] as number`;
        }
        const value = `view.get${views[base] ?? "Uint32"}(${at}${base === "uint8_t" ? "" : ", true"})`;
        if (this.api.enumerations.has(type)) {
            return `${camelCase(type)}Names[${value}] as ${pascalCase(type)}`;
        }
        return type === "bool" ? `${value} !== 0` : value;
    }

    /** The number for a value of at most 32 bits. It throws for one that would be cut to fit. */
    checked(type: string, value: string, label: string): string {
        if (this.api.enumerations.has(type)) {
            return `check.oneOf(${value}, ${camelCase(type)}Names, "${label}")`;
        }
        if (type === "bool") {
            return `check.flag(${value}, "${label}")`;
        }
        if (type === "layers") {
            return checkedLayers(value, label);
        }
        const rule = views[this.api.baseOf(type)]?.toLowerCase();
        return type === "float"
            ? checkedNumber(value, label, "a number")
            : `check.${rule}(${value}, "${label}")`;
    }

    store(type: string, at: string, value: string, label: string): string {
        const base = this.api.baseOf(type);
        if (this.api.structs.has(type)) {
            return `write${pascalCase(type)}(${at}, ${value}, "${label}");`;
        }
        if (base === "uint64_t") {
            const isId = type.endsWith("_id");
            return `single[0] = ${checkedNumber(value, label, isId ? "an id" : "a number")};
                ${isId ? "writeId" : "writeUint64"}(${at}, "${label}");`;
        }
        const number = this.checked(type, value, label);
        return `view.set${views[base]}(${at}, ${number}${base === "uint8_t" ? "" : ", true"});`;
    }
}

class JsStruct {
    readonly #name: string;
    readonly #values: JsValues;
    /** A struct with an array is a List of those, and its `count` is the list's length. */
    readonly #array: Variable | undefined;
    readonly #fields: Variable[];

    constructor(
        readonly struct: Struct,
        readonly layout: Layout,
    ) {
        const values = struct.fields.filter(isValue);
        this.#name = pascalCase(struct.name);
        this.#values = new JsValues(layout.api);
        this.#array = values.find((field) => field.type.length !== undefined);
        this.#fields = this.#array === undefined ? values : values.filter(isInternal);
    }

    declaration(): string {
        const base = this.#array && ` extends List<${pascalCase(this.#array.type.name)}>`;
        const fields = this.#fields.map((field) => {
            const type = this.#values.typeOf(field.type.name);
            const typed = flagOf(this.struct, field)
                ? `${type} | undefined = undefined`
                : `${type} = ${this.#values.zeroOf(field.type.name)}`;
            return `${doc(isInternal(field) ? "@internal" : field.comment)}${camelCase(field.name)}: ${typed};`;
        });
        const defaults = isDefinition(this.struct)
            ? `constructor() { read${this.#name}(${this.#init("defaultsAt")}, this); }`
            : "";
        return `${doc(this.struct.comment)}export class ${this.#name}${base ?? ""} {
            ${fields.join("\n")}
            ${defaults}
        }`;
    }

    reader(): string {
        const lines = this.#fields.map((field) => {
            const [type, to, at] = [
                field.type.name,
                `out.${camelCase(field.name)}`,
                this.#at(field),
            ];
            if (this.layout.api.structs.has(type)) {
                return `read${pascalCase(type)}(${at}, ${to});`;
            }
            const flag = flagOf(this.struct, field);
            const value = this.#values.load(type, at);
            return flag === undefined
                ? `${to} = ${value};`
                : `${to} = view.getUint8(${this.#at(flag)}) !== 0 ? ${value} : undefined;`;
        });
        if (this.#array !== undefined) {
            const element = pascalCase(this.#array.type.name);
            lines.push(`out.decode(${this.#at(this.#array)}, view.getUint32(at, true),
                sizes.${element}, ${element}, read${element});`);
        }
        return `/** @internal */
        export function read${this.#name}(at: number, out: ${this.#name}): void {
            ${lines.join("\n")}
        }`;
    }

    /** Assigns each field to itself, which throws wherever the reader would. */
    prober(): string {
        const lines = this.#fields.map((field) => {
            const to = `out.${camelCase(field.name)}`;
            return this.layout.api.structs.has(field.type.name)
                ? `probe${pascalCase(field.type.name)}(${to});`
                : `${to} = ${to};`;
        });
        if (this.#array !== undefined) {
            lines.push(`out.probe(probe${pascalCase(this.#array.type.name)});`);
        }
        return `/** @internal */
        export function probe${this.#name}(out: ${this.#name}): void {
            ${lines.join("\n")}
        }`;
    }

    writer(): string {
        const isPartial = isDefinition(this.struct);
        const lines = this.#fields.map((field) => {
            const name = camelCase(field.name);
            const flag = flagOf(this.struct, field);
            const store =
                this.#values.store(field.type.name, this.#at(field), name, name) +
                (flag === undefined ? "" : `view.setUint8(${this.#at(flag)}, 1);`);
            // The field is read first and once, as its getter may make memory grow.
            const guarded = isPartial ? `if (${name} != null) { ${store} }` : store;
            return `const { ${name} } = value;\n${guarded}`;
        });
        if (isPartial) {
            lines.unshift(
                `check.keys(value, keysOf${this.#name}, "${this.#name}");`,
                `${this.#init("at")};`,
            );
        }
        if (this.#array !== undefined) {
            const element = pascalCase(this.#array.type.name);
            lines.push(`const count = Math.min(value.length, ${this.#array.type.length});
                view.setUint32(at, count, true);
                for (let i = 0; i < count; i++) {
                    write${element}(${this.#at(this.#array)} + i * sizes.${element}, value.get(i), label);
                }`);
        }
        // An item's or an agent's state, as it was read, also serves as its definition.
        const state = this.layout.api.structs.get(this.struct.name.replace(/_def$/, "_state"));
        const fields = [...this.#fields, ...(state?.fields.filter(isValue) ?? [])];
        const keys = JSON.stringify(fields.map((field) => camelCase(field.name)));
        return `${isPartial ? `const keysOf${this.#name} = new Set(${keys});` : ""}
        /** @internal */
        export function write${this.#name}(
            at: number, value: ${this.#values.inputTypeOf(this.struct.name)}, label: string): void {
            check.object(value, label, "${this.#name}");
            ${lines.join("\n")}
        }`;
    }

    #at(field: Variable): string {
        return `at + ${this.layout.offsetOf(this.struct, field.name)}`;
    }

    #init(at: string): string {
        return `initAt(wasm.${this.struct.name}_init, ${at}, sizes.${this.#name})`;
    }
}

function enumerations(api: Api): string[] {
    return [...api.aliases.values()].flatMap(({ name, comment }) => {
        const values = api.enumerations.get(name)?.values;
        if (name === "bool" || name === "status") {
            return [];
        }
        if (values === undefined) {
            // Any number passes for an id, as from a typed array, but not an id of another kind.
            const kind = name.endsWith("_id") ? ` & { readonly __kind?: "${name}" }` : "";
            return `${doc(comment)}export type ${pascalCase(name)} = number${kind};`;
        }
        const names = values.map((value) => `"${camelCase(value.name)}"`);
        const notes = values.map((value, i) =>
            value.comment ? `\n * - ${names[i]}: ${value.comment}` : "",
        );
        return `${doc(comment + notes.join(""))}export type ${pascalCase(name)} = ${names.join(" | ")};
        /** @internal */
        export const ${camelCase(name)}Names: readonly ${pascalCase(name)}[] = [${names.join(", ")}];`;
    });
}

/** For the calls that move single fields in and out of memory by hand. */
export function offsets(layout: Layout, structs: readonly Struct[]): string {
    const table = (cell: (struct: Struct) => unknown): string =>
        JSON.stringify(Object.fromEntries(structs.map((s) => [pascalCase(s.name), cell(s)])));
    const fields = (struct: Struct): unknown =>
        Object.fromEntries(
            struct.fields.map((f) => [camelCase(f.name), layout.offsetOf(struct, f.name)]),
        );
    return `/** @internal */
    export const sizes = ${table((struct) => layout.sizeOf(struct.name))} as const;
    /** @internal */
    export const offsets = ${table(fields)} as const;`;
}

/** The structs that a call fills after it has changed the world, and those within them. */
function filledAfterChanges(api: Api): Set<string> {
    const names = new Set(api.procedures.flatMap((each) => resultOfChange(api, each) ?? []));
    for (const name of names) {
        for (const field of api.structs.get(name)?.fields ?? []) {
            names.add(field.type.name);
        }
    }
    return names;
}

export function jsStructs(layout: Layout): string {
    const probed = filledAfterChanges(layout.api);
    const structs = [...layout.api.structs.values()]
        .filter((struct) => !holdsPointers(struct))
        .map((struct) => new JsStruct(struct, layout));
    return [
        `import * as check from "../checks.js";
        import { readId, readUint64, single, writeId, writeUint64 } from "../ids.js";
        import { List } from "../list.js";
        import { defaultsAt, initAt, view, wasm } from "../memory.js";`,
        offsets(layout, [...layout.api.structs.values()]),
        ...enumerations(layout.api),
        ...structs.flatMap((struct) => [struct.declaration(), struct.reader(), struct.writer()]),
        ...structs.filter(({ struct }) => probed.has(struct.name)).map((each) => each.prober()),
    ].join("\n\n");
}

/** What the package exports of those. It has its own Tile, and columns in place of BodyPlace. */
export function jsPublicNames(api: Api): string {
    const own = ["bool", "status", "tile", "body_place"];
    const listed = (names: string[]): string =>
        names
            .filter((name) => !own.includes(name))
            .map(pascalCase)
            .join(", ");
    const structs = [...api.structs.values()].filter((struct) => !holdsPointers(struct));
    return `export { ${listed(structs.map((struct) => struct.name))} } from "./structs.js";
    export type { ${listed([...api.aliases.keys()])} } from "./structs.js";`;
}
