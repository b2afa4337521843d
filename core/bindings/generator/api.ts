// The C API as data. Names are in snake_case, without their `scree_`.

import { type AstNode, children, commentOf, descendants, parse } from "./clang.js";

export interface Type {
    readonly name: string;
    /** How many stars it has. */
    readonly pointers: number;
    readonly isConst: boolean;
    /** Of an array. */
    readonly length: number | undefined;
}

export interface Variable {
    readonly name: string;
    readonly type: Type;
    readonly comment: string;
}

export interface Struct {
    readonly name: string;
    readonly comment: string;
    readonly fields: readonly Variable[];
}

export interface Enumeration {
    readonly name: string;
    readonly comment: string;
    readonly values: readonly { name: string; value: number; comment: string }[];
}

export interface Alias {
    readonly name: string;
    readonly comment: string;
    readonly base: string;
}

export interface Procedure {
    readonly name: string;
    readonly result: Type;
    readonly parameters: readonly Variable[];
}

function bare(name: string | undefined): string {
    return (name ?? "").replace(/^scree_/i, "").toLowerCase();
}

function typeFrom(spelling: string): Type {
    const length = /\[(\d+)\]/.exec(spelling)?.[1];
    return {
        name: bare(/^(?:const )?(\w+)/.exec(spelling)?.[1]),
        pointers: spelling.split("*").length - 1,
        isConst: spelling.startsWith("const "),
        length: length === undefined ? undefined : Number(length),
    };
}

function variableFrom(node: AstNode): Variable {
    const type = typeFrom(node.type?.qualType ?? "");
    return { name: node.name ?? "", type, comment: commentOf(node) };
}

/** C's enumerations are nameless here, and follow the typedef that gives their width. */
function enumerationFrom(node: AstNode, alias: Alias): Enumeration {
    const values = children(node, "EnumConstantDecl").map((constant, index) => {
        const given = descendants(constant).find((part) => part.kind === "ConstantExpr");
        return {
            name: bare(constant.name).replace(`${alias.name}_`, ""),
            value: Number(given?.value ?? index),
            comment: commentOf(constant),
        };
    });
    return { name: alias.name, comment: alias.comment, values };
}

export class Api {
    readonly structs = new Map<string, Struct>();
    readonly enumerations = new Map<string, Enumeration>();
    /** Other names for integers, those of the enumerations included. */
    readonly aliases = new Map<string, Alias>();
    /** Structs that are only pointed to. */
    readonly handles = new Set<string>();
    readonly procedures: Procedure[] = [];

    constructor(header: string, includeFlags: readonly string[]) {
        const [unit] = parse(header, ["-xc", "-std=c99", ...includeFlags]);
        let alias: Alias | undefined;
        for (const node of unit?.inner ?? []) {
            if (node.kind === "EnumDecl" && alias !== undefined) {
                this.enumerations.set(alias.name, enumerationFrom(node, alias));
            }
            alias = node.name?.startsWith("scree_") ? this.#declare(node) : undefined;
        }
    }

    /** The fixed-width type behind an alias. */
    baseOf(name: string): string {
        return this.aliases.get(name)?.base ?? name;
    }

    #declare(node: AstNode): Alias | undefined {
        const name = bare(node.name);
        const spelling = node.type?.qualType ?? "";
        const fields = children(node, "FieldDecl").map(variableFrom);
        if (node.kind === "FunctionDecl") {
            const parameters = children(node, "ParmVarDecl").map(variableFrom);
            const result = typeFrom(spelling.slice(0, spelling.indexOf("(")));
            this.procedures.push({ name, result, parameters });
        } else if (node.kind === "RecordDecl" && fields.length === 0) {
            this.handles.add(name);
        } else if (node.kind === "RecordDecl") {
            this.structs.set(name, { name, comment: commentOf(node), fields });
        } else if (!spelling.startsWith("struct ")) {
            this.aliases.set(name, { name, comment: commentOf(node), base: spelling });
            return this.aliases.get(name);
        }
        return undefined;
    }
}

// The header's conventions.

export function isDefinition(struct: Struct | undefined): boolean {
    return struct?.fields[0]?.name === "struct_size";
}

export function holdsPointers(struct: Struct | undefined): boolean {
    return struct?.fields.some((field) => field.type.pointers > 0) ?? false;
}

/** Whether a field holds one of the user's values, rather than help with the layout. */
export function isValue(field: Variable): boolean {
    return !/^(struct_size$|padding$|has_)/.test(field.name);
}

export function isInternal(field: Variable): boolean {
    return field.name.startsWith("internal_");
}

/** The field that says whether this one is set, if it is optional. */
export function flagOf(struct: Struct, field: Variable): Variable | undefined {
    return struct.fields.find((other) => other.name === `has_${field.name}`);
}

/** A pointer that its length follows. */
export function isArray(procedure: Procedure, index: number): boolean {
    const next = procedure.parameters[index + 1]?.type;
    const pointers = procedure.parameters[index]?.type.pointers;
    return pointers === 1 && next?.name === "size_t" && next.pointers === 0;
}

/** The struct that a procedure fills, if it also changes its world. */
export function resultOfChange(api: Api, procedure: Procedure): string | undefined {
    const [first, last] = [procedure.parameters[0]?.type, procedure.parameters.at(-1)?.type];
    const changes = first?.name === "world" && !first.isConst;
    const fills = last?.pointers === 1 && !last.isConst && api.structs.has(last.name);
    return changes && fills ? last.name : undefined;
}

export function camelCase(name: string): string {
    return name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export function pascalCase(name: string): string {
    return camelCase(`_${name}`);
}
