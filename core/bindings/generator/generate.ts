// Usage: node generate.js CHECKOUT OUTPUT_FOLDER
// Writes the low-level declarations of JavaScript and C# from scree.h and levels.h.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { Api } from "./api.js";
import { csharp } from "./csharp.js";
import { jsCalls, jsStatuses, wasmExports, wasmInterface } from "./js_calls.js";
import { jsPublicNames, jsStructs, offsets } from "./js_structs.js";
import { Layout } from "./layout.js";

const [root, output] = process.argv.slice(2);
if (root === undefined || output === undefined) {
    throw new Error("Usage: node generate.js CHECKOUT OUTPUT_FOLDER");
}

const includes = [`-I${root}/core/include`, `-I${root}/core/levels/include`];
const core = new Api(`${root}/core/include/scree/scree.h`, includes);
const whole = new Api(`${root}/core/levels/include/scree/levels.h`, includes);
const coreLayout = new Layout(core, 4);
const [wasm32, native] = [new Layout(whole, 4), new Layout(whole, 8)];
const structs = jsStructs(coreLayout);

// The loaders' module has their own names, and enough of the core to read a map.
const levelStructs = [...whole.structs.values()].filter(({ name }) => !core.structs.has(name));
const levelProcedures = whole.procedures.filter(({ name }) =>
    /level|^last_error$|^tile_map_(get|bounds|tile_size)$/.test(name),
);

const files = {
    "structs.ts": structs,
    "calls.ts": jsCalls(coreLayout, structs),
    "public.ts": jsPublicNames(core),
    "exports.ts": wasmInterface(core.procedures) + jsStatuses(core),
    "exports.cpp": wasmExports(core, core.procedures),
    "levels.ts": wasmInterface(levelProcedures) + offsets(wasm32, levelStructs),
    "level_exports.cpp": wasmExports(whole, levelProcedures),
    "layout32.cpp": wasm32.assertions(),
    "layout64.cpp": native.assertions(),
    "layout64.tsv": native.table(),
    "Native.g.cs": csharp(whole),
};

mkdirSync(output, { recursive: true });
for (const [name, text] of Object.entries(files)) {
    const path = `${output}/${name}`;
    // An unchanged file keeps its date, so that nothing is linked again.
    if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
        writeFileSync(path, text);
    }
}
