// Usage: node coverage.js CHECKOUT
// Fails if a function, parameter, field or enumerator of C++ is missing in C, or one of C in JavaScript or
// C#. Their structs and enumerations are generated, so only what is written by hand is searched.

import { readdirSync, readFileSync } from "node:fs";
import { Api, camelCase, isInternal, isValue, pascalCase } from "./api.js";
import { type CppName, cppNames } from "./cpp_api.js";

/** The C++ names that take another form in C, with the function or the struct that stands in. */
const standIns: readonly (readonly [RegExp, string])[] = [
    [
        /^World::for_each_item_batch$|^ItemBatch::(x|y|kinds|ids|user_data|previous_[xy])$/,
        "world_read_items",
    ],
    [/^World::for_each_hit$/, "world_cast_all"],
    [/^World::for_each_body$/, "world_bodies_in"],
    [
        /^Tile::(solid|one_way|floor|ceiling|with_tag|tag|shape|is_empty|(left|right)_height)$/,
        "tile",
    ],
    [/^Side::|^Tile::one_way_overload$/, "tile"],
    [/^Contacts::(begin|end|size|empty|front|back)$/, "contacts"],
    [/^LevelOptions::read_file$/, "level_file"],
];

/** C has no default arguments, so these are short for functions that take more. */
const longForms: ReadonlyMap<string, string> = new Map([
    ["world_blast_items", "world_blast_items_with"],
    ["world_read_items", "world_read_items_on"],
]);

const root = process.argv[2] ?? ".";
const includes = [`-I${root}/core/include`, `-I${root}/core/levels/include`];
const api = new Api(`${root}/core/levels/include/scree/levels.h`, includes);
const missing: string[] = [];

function sourcesIn(folder: string): string {
    const path = `${root}/core/bindings/${folder}`;
    return readdirSync(path, { withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => readFileSync(`${path}/${entry.name}`, "utf8"))
        .join("\n");
}

function expectIn(source: string, pattern: string, language: string, what: string): void {
    if (!new RegExp(`${pattern}\\b`).test(source)) {
        missing.push(`${language} lacks ${what}`);
    }
}

function hasInC(name: string): boolean {
    return api.procedures.some((each) => each.name === name) || api.structs.has(name);
}

/** `index` counts an enumerator's place, as it must have the same number in both. */
function isInC({ kind, owner, name, parameters = [] }: CppName, index: number): boolean {
    if (kind === "field") {
        return api.structs.get(owner)?.fields.some((field) => field.name === name) ?? false;
    }
    if (kind === "enumerator") {
        return api.enumerations.get(owner)?.values[index]?.name === name;
    }
    const longest = longForms.get(name) ?? name;
    const inC = api.procedures.find((each) => each.name === longest)?.parameters;
    return inC !== undefined && parameters.every((one) => inC.some((each) => each.name === one));
}

function checkC(): void {
    const umbrella = ["-include", "scree/scree.hpp", ...includes];
    const names = cppNames(`${root}/core/levels/include/scree/levels.hpp`, umbrella);
    const source = sourcesIn("c");
    for (const each of names) {
        const index = names.filter(({ owner }) => owner === each.owner).indexOf(each);
        const standIn = standIns.find(([pattern]) => pattern.test(each.cpp))?.[1];
        if (standIn === undefined ? !isInC(each, index) : !hasInC(standIn)) {
            missing.push(`C lacks ${each.cpp}`);
        } else if (each.kind === "field" && standIn === undefined) {
            expectIn(source, `(\\.|->)${each.name}`, "C", `the conversion of ${each.cpp}`);
        }
    }
    console.log(
        `Checked ${names.length} names of C++, and ${api.procedures.length} functions of C.`,
    );
}

function checkBindings(): void {
    const js = sourcesIn("js/src") + sourcesIn("js/src/levels");
    const csharp = sourcesIn("csharp/Scree");
    // Defaults are called by generated code, and each language has its own names for enumerators.
    const isWrapped = (name: string): boolean =>
        !/_init$|^isa_name$/.test(name) && !longForms.has(name);
    for (const { name } of api.procedures.filter((each) => isWrapped(each.name))) {
        expectIn(js, `(calls\\.${camelCase(name)}|wasm\\.${name})`, "JavaScript", `scree_${name}`);
        expectIn(csharp, `(Native\\.|\\()${pascalCase(name)}`, "C#", `scree_${name}`);
    }
    // The bulk calls and the loaders take structs apart by hand.
    for (const struct of api.structs.values()) {
        const type = pascalCase(struct.name);
        for (const field of struct.fields.filter((each) => isValue(each) && !isInternal(each))) {
            const what = `scree_${struct.name}.${field.name}`;
            if (js.includes(`offsets.${type}.`)) {
                expectIn(js, `offsets\\.${type}\\.${camelCase(field.name)}`, "JavaScript", what);
            }
            if (new RegExp(`new Native${type}\\b`).test(csharp)) {
                expectIn(
                    csharp,
                    `new Native${type}\\b[^}]*\\b${pascalCase(field.name)}`,
                    "C#",
                    what,
                );
            }
        }
    }
}

checkC();
checkBindings();
if (missing.length > 0) {
    console.error(missing.join("\n"));
    process.exitCode = 1;
}
