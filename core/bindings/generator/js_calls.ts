// For JavaScript: what the WebAssembly module exports, and a function for each export that takes
// JavaScript's values. A handle, an array and a struct of pointers stay addresses.

import {
    type Api,
    camelCase,
    holdsPointers,
    isArray,
    isDefinition,
    type Procedure,
    pascalCase,
    resultOfChange,
    type Type,
} from "./api.js";
import { JsValues } from "./js_structs.js";
import type { Layout } from "./layout.js";

/** A 64-bit argument would be a BigInt, which is garbage. So those go through memory too. */
function goesThroughMemory(api: Api, type: Type): boolean {
    return (
        type.pointers === 0 && (api.structs.has(type.name) || api.baseOf(type.name) === "uint64_t")
    );
}

function spelling(api: Api, type: Type): string {
    const isOurs =
        api.structs.has(type.name) || api.aliases.has(type.name) || api.handles.has(type.name);
    return `${type.isConst ? "const " : ""}${isOurs ? "scree_" : ""}${type.name}${"*".repeat(type.pointers)}`;
}

export function wasmExports(api: Api, procedures: readonly Procedure[]): string {
    const functions = procedures.map(({ name, result, parameters }) => {
        const star = (type: Type): string => (goesThroughMemory(api, type) ? "*" : "");
        const declared = parameters.map((p) => `${spelling(api, p.type)}${star(p.type)} ${p.name}`);
        const passed = parameters.map((p) => star(p.type) + p.name);
        return `__attribute__((export_name("${name}")))
${spelling(api, result)} export_${name}(${declared.join(", ")}) {
    return scree_${name}(${passed.join(", ")});
}`;
    });
    return ["#include <scree/levels.h>", ...functions, ""].join("\n\n");
}

export function wasmInterface(procedures: readonly Procedure[]): string {
    const members = procedures.map(({ name, parameters }) => {
        const declared = parameters.map((p) => `${camelCase(p.name)}: number`);
        return `readonly ${name}: (${declared.join(", ")}) => number;`;
    });
    return `export interface Exports {\n${members.join("\n")}\n}\n`;
}

export function jsStatuses(api: Api): string {
    const statuses = api.enumerations.get("status")?.values ?? [];
    const table = Object.fromEntries(statuses.map(({ name, value }) => [camelCase(name), value]));
    return `export const statuses = ${JSON.stringify(table)} as const;`;
}

/**
 * A call fills the object that it is given for a struct, and says whether there was one. Any other
 * result is returned, and is zero where there was none.
 */
function callOf(procedure: Procedure, layout: Layout): string {
    const { api } = layout;
    const values = new JsValues(api);
    const declared: string[] = [];
    const before: string[] = [];
    let [returned, after] = ["boolean", "return found;"];
    let used = 0;
    const passed = procedure.parameters.map(({ name: snakeName, type }, index) => {
        const name = camelCase(snakeName);
        const struct = api.structs.get(type.name);
        const isHandle = api.handles.has(type.name) && type.pointers === 1;
        if (
            isHandle ||
            isArray(procedure, index) ||
            holdsPointers(struct) ||
            type.name === "char"
        ) {
            declared.push(`${name}: number`);
            return name;
        }
        if (type.pointers === 0 && !goesThroughMemory(api, type)) {
            declared.push(`${name}: ${values.typeOf(type.name)}`);
            return values.checked(type.name, name, name);
        }
        const at = `frame + ${used}`;
        used += Math.ceil(layout.sizeOf(type.name) / 8) * 8;
        if (type.pointers === 0 || (type.isConst && type.pointers === 1)) {
            const store = values.store(type.name, at, name, name);
            const mayBeNull = isDefinition(struct);
            declared.push(
                `${name}: ${values.inputTypeOf(type.name)}${mayBeNull ? " | undefined" : ""}`,
            );
            before.push(mayBeNull ? `if (${name} != null) { ${store} }` : store);
            return mayBeNull ? `${name} == null ? 0 : ${at}` : at;
        }
        if (struct === undefined) {
            returned = type.name === "uint64_t" ? "bigint" : values.typeOf(type.name);
            const value =
                returned === "bigint"
                    ? `view.getBigUint64(${at}, true)`
                    : values.load(type.name, at);
            after = type.name.endsWith("_id") ? `return found ? ${value} : 0;` : `return ${value};`;
        } else {
            declared.push(`${name}: ${pascalCase(type.name)}`);
            before.push(`check.object(${name}, "out", "${pascalCase(type.name)}");`);
            if (resultOfChange(api, procedure) === type.name) {
                // Once the call is made, it is too late to find that its result cannot be written.
                before.push(`try { probe${pascalCase(type.name)}(${name}); } catch {
                    throw new ScreeError("out cannot be filled: a part of it is frozen or missing");
                }`);
            }
            if (isDefinition(struct)) {
                before.push(`view.setUint32(${at}, sizes.${pascalCase(type.name)}, true);`);
            }
            after = `if (found) { read${pascalCase(type.name)}(${at}, ${name}); }\n${after}`;
        }
        return at;
    });
    return `export function ${camelCase(procedure.name)}(${declared.join(", ")}): ${returned} {
        const frame = pushFrame(${used});
        try {
            ${before.join("\n")}
            const found = finish(wasm.${procedure.name}(${passed.join(", ")}));
            ${after}
        } finally {
            popFrame(frame);
        }
    }`;
}

export function jsCalls(layout: Layout, structsSource: string): string {
    const calls = layout.api.procedures
        .filter(({ name, result }) => result.name === "status" && !name.endsWith("_init"))
        .map((procedure) => callOf(procedure, layout));
    const names = [...structsSource.matchAll(/^\s*export \w+ (\w+)/gm)].map((match) => match[1]);
    return [
        `import * as check from "../checks.js";
        import { ScreeError } from "../error.js";
        import { readId, single, writeId, writeUint64 } from "../ids.js";
        import { finish, popFrame, pushFrame, view, wasm } from "../memory.js";
        import { ${names.join(", ")} } from "./structs.js";`,
        ...calls,
    ].join("\n\n");
}
