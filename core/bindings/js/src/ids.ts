// 64-bit values as numbers, since a BigInt is garbage. Below 2^53 an id is the same integer as in
// C++. A larger one has its bits read as a double with the sign set, which loses nothing, and is
// just as good a key. It takes 2^21 items at once, or 2^29 bodies in all, to get there.

import { reject } from "./checks.js";
import { view } from "./memory.js";

const highWord = 2 ** 32;
const firstInexactHigh = 2 ** 21;

// Here, values travel only in arrays. A large number that is passed to a function, or returned from
// one, is boxed unless the engine inlines the call, and what it inlines differs from run to run.

export function readIds(at: number, count: number, to: Float64Array): void {
    for (let index = 0; index < count; index++) {
        const from = at + 8 * index;
        const high = view.getUint32(from + 4, true);
        to[index] =
            high < firstInexactHigh
                ? high * highWord + view.getUint32(from, true)
                : -view.getFloat64(from, true);
    }
}

/** Another language may have saved a value that no number holds. That is refused, not rounded. */
export function readUint64s(at: number, count: number, to: Float64Array): void {
    for (let index = 0; index < count; index++) {
        const from = at + 8 * index;
        const high = view.getUint32(from + 4, true);
        if (high >= firstInexactHigh) {
            const value = view.getBigUint64(from, true);
            reject("the user data", value, "under 2^53 for JavaScript to read it");
        }
        to[index] = high * highWord + view.getUint32(from, true);
    }
}

function writeAll(
    at: number,
    stride: number,
    count: number,
    from: Float64Array,
    label: string,
    areIds: boolean,
): void {
    for (let index = 0; index < count; index++) {
        const to = at + stride * index;
        const value = from[index] as number;
        if (value >= 0 && value < 2 ** 53 && Math.floor(value) === value) {
            view.setUint32(to, value, true); // It keeps the low 32 bits.
            view.setUint32(to + 4, value / highWord, true);
        } else if (areIds && value < 0) {
            view.setFloat64(to, -value, true);
        } else {
            reject(label, from[index], areIds ? "an id" : "an integer from 0 to 2^53 - 1");
        }
    }
}

export function writeIds(
    at: number,
    stride: number,
    count: number,
    from: Float64Array,
    label: string,
): void {
    writeAll(at, stride, count, from, label, true);
}

export function writeUint64s(
    at: number,
    stride: number,
    count: number,
    from: Float64Array,
    label: string,
): void {
    writeAll(at, stride, count, from, label, false);
}

/** A single value goes in and out through this. */
export const single = new Float64Array(1);

/** Reads into `single`, and returns it. */
export function readId(at: number): Float64Array {
    readIds(at, 1, single);
    return single;
}

/** Reads into `single`, and returns it. */
export function readUint64(at: number): Float64Array {
    readUint64s(at, 1, single);
    return single;
}

/** Writes what `single` holds. */
export function writeId(at: number, label: string): void {
    writeAll(at, 8, 1, single, label, true);
}

/** Writes what `single` holds. */
export function writeUint64(at: number, label: string): void {
    writeAll(at, 8, 1, single, label, false);
}
