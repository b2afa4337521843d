// Usage: node generate.js CHECKOUT OUTPUT_FOLDER
// Writes the low-level declarations of JavaScript and C# from <scree/scree.h>.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { Api } from "./api.js";
import { csharp } from "./csharp.js";
import { jsCalls, wasmExports, wasmInterface } from "./js_calls.js";
import { jsPublicNames, jsStructs } from "./js_structs.js";
import { Layout } from "./layout.js";

const [root, output] = process.argv.slice(2);
if (root === undefined || output === undefined) {
    throw new Error("Usage: node generate.js CHECKOUT OUTPUT_FOLDER");
}

const api = new Api(`${root}/core/include/scree/scree.h`, [`-I${root}/core/include`]);
const [wasm32, native] = [new Layout(api, 4), new Layout(api, 8)];
const structs = jsStructs(wasm32);
const files = {
    "structs.ts": structs,
    "calls.ts": jsCalls(wasm32, structs),
    "public.ts": jsPublicNames(api),
    "exports.ts": wasmInterface(api),
    "exports.cpp": wasmExports(api),
    "layout32.cpp": wasm32.assertions(),
    "layout64.cpp": native.assertions(),
    "layout64.tsv": native.table(),
    "Native.g.cs": csharp(api),
};

mkdirSync(output, { recursive: true });
for (const [name, text] of Object.entries(files)) {
    const path = `${output}/${name}`;
    // An unchanged file keeps its date, so that nothing is linked again.
    if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
        writeFileSync(path, text);
    }
}
