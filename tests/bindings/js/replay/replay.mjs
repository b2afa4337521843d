// Makes each recorded call through the package's public API, found by its name.

import * as scree from "scree";
import { adapters } from "./adapters.mjs";
import { camelCase, decode, expectSame, mapValues } from "./values.mjs";

const classes = { world: scree.World, tile_map: scree.TileMap, snapshot: scree.Snapshot };

/** Every public member and function. The two that C lacks are left to package.test.mjs. */
function publicNames() {
    const leftOut = /^(constructor|address|length|name|prototype|fromRows|fromArray)$/;
    const namesIn = (holder, type) =>
        Object.getOwnPropertyNames(holder)
            .filter((name) => !leftOut.test(name))
            .map((name) => `${type.name}.${name}`);
    return new Set([
        ...Object.values(classes).flatMap((type) => namesIn(type, type)),
        ...Object.values(classes).flatMap((type) => namesIn(type.prototype, type)),
        ...namesIn(scree.ReadonlyTileMap.prototype, scree.TileMap),
        ...Object.entries(scree)
            .filter(([name, value]) => /^[a-z]/.test(name) && typeof value === "function")
            .map(([name]) => name),
    ]);
}

class Replay {
    results = [];
    neverCalled = publicNames();
    #latest = new Map();

    play({ call, args, match, ...wanted }) {
        const values = decode(args, this.results);
        const result = this.#call(call, values);
        this.results.push(result);
        if ("result" in wanted) {
            const got = match === "first" ? result.slice(0, 1) : result;
            expectSame(decode(wanted.result), got, "result");
        }
        if ("filled" in wanted) {
            const output = values[args.findIndex((arg) => arg.$room ?? arg.ids?.$room)];
            const filled = Array.isArray(output) ? output : rowsOf(output, result, match);
            expectSame(decode(wanted.filled), filled, "filled");
        }
    }

    #call(call, args) {
        const owner = Object.keys(classes).find((prefix) => call.startsWith(`${prefix}_`));
        const type = classes[owner];
        const bare = call.slice(type ? owner.length + 1 : 0).replace(/_(on|with)$/, "");
        const name = bare === "destroy" ? "free" : camelCase(bare);
        this.neverCalled.delete(type ? `${type.name}.${name}` : name);
        if (name === "create") {
            return new type(...args);
        }
        const isMember = type !== undefined && !Object.hasOwn(type, name);
        const [object, ...rest] = isMember ? args : [type ?? scree, ...args];
        if (isMember && name in object && typeof object[name] !== "function") {
            return object[name];
        }
        const method = object[name].bind(object);
        return name in adapters
            ? adapters[name](method, ...rest)
            : this.#reusing(call, method, rest);
    }

    /** Every other time, it gives the call's latest result back as `out`, its last parameter. */
    #reusing(call, method, args) {
        const out = this.#latest.get(call);
        this.#latest.delete(call);
        if (out !== undefined) {
            args[method.length] = out;
        }
        const result = method(...args);
        if (out !== undefined && result !== undefined && result !== out) {
            throw new Error("it did not fill `out`");
        }
        const isValue = typeof result === "object" && !("free" in result || "slice" in result);
        if (out === undefined && isValue) {
            this.#latest.set(call, result);
        }
        return result;
    }
}

function rowsOf(columns, count, match) {
    const rows = [...columns.ids.slice(0, count).keys()];
    if (match === "any_order") {
        rows.sort((a, b) => columns.ids[a] - columns.ids[b]);
    }
    return mapValues(columns, (column) => rows.map((row) => column[row]));
}

/** Returns the line that the recorder printed, or throws at the first call that differs. */
export function replay(recording) {
    const replay = new Replay();
    let before;
    for (const [index, text] of recording.trimEnd().split("\n").entries()) {
        const line = JSON.parse(text);
        try {
            replay.play(line);
        } catch (cause) {
            const place = `Line ${index + 1}, ${line.call} (after ${before})`;
            throw new Error(`${place}: ${cause.message}`, { cause });
        }
        before = line.call;
    }
    if (replay.neverCalled.size > 0) {
        throw new Error(`Never replayed: ${[...replay.neverCalled].join(", ")}`);
    }
    const { results } = replay;
    return `${results.length} calls, ${results.at(-2).toString(16).padStart(16, "0")}`;
}
