// A recording's values as JavaScript has them. ../../replay/format.hpp gives their form.

import { Tile } from "scree";

export const camelCase = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

export const mapValues = (object, convert) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, convert(value, key)]));

/** `results` holds what each line's call gave. */
export function decode(json, results) {
    if (json === null || typeof json !== "object") {
        return json ?? undefined;
    }
    if (Array.isArray(json)) {
        return json.map((element) => decode(element, results));
    }
    const value = {};
    for (const [key, field] of Object.entries(json)) {
        if (key in tagged) {
            return tagged[key](field, results);
        }
        value[camelCase(key)] = decode(field, results);
    }
    return "shape" in value ? tileFrom(value) : value;
}

const tagged = {
    $enum: camelCase,
    $float: Number,
    $hex: (digits) => BigInt(`0x${digits}`),
    $line: (line, results) => results[line - 1],
    $room: (length) => new Array(length),
};

/** Through the constants and functions of the package, which must agree with the recording. */
function tileFrom({ shape, tag, ...heights }) {
    const isSloped = typeof Tile[shape] === "function";
    const plain = isSloped ? Tile[shape](heights.leftHeight, heights.rightHeight) : Tile[shape];
    const tile = Tile.withTag(plain, tag);
    expectSame({ ...tile, shape, tag, ...heights }, tile, `Tile.${shape}`);
    return tile;
}

/** A field that only one of them has is a difference too. */
export function expectSame(wanted, got, path) {
    if (typeof wanted === "object" && typeof got === "object") {
        const parts = Symbol.iterator in got ? [...got] : got;
        for (const key of new Set([...Object.keys(wanted), ...Object.keys(parts)])) {
            expectSame(wanted[key], parts[key], `${path}.${key}`);
        }
    } else if (!Object.is(typeof got === "bigint" ? BigInt(wanted) : wanted, got)) {
        throw new Error(`${path} is ${got}, not ${wanted}`);
    }
}
