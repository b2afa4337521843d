// 64-bit values as numbers, since a BigInt is garbage. Below 2^53 an id is the same integer as in
// C++. A larger one has its bits read as a double with the sign set, which loses nothing, and is
// just as good a key. It takes 2^21 items at once, or 2^29 bodies in all, to get there.

import { reject } from "./checks.js";
import { view } from "./memory.js";

const highWord = 2 ** 32;
const firstInexactHigh = 2 ** 21;

// The loops over arrays come first, and a single value is an array of one. A number that is passed
// to a function, or returned from one, would be boxed unless the engine happened to inline the call.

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

/** Above 2^53, the nearest number. */
export function readUint64s(at: number, count: number, to: Float64Array): void {
    for (let index = 0; index < count; index++) {
        const from = at + 8 * index;
        to[index] = view.getUint32(from + 4, true) * highWord + view.getUint32(from, true);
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

export function writeIds(at: number, count: number, from: Float64Array): void {
    writeAll(at, 8, count, from, "an element of ids", true);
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

const one = new Float64Array(1);

export function readId(at: number): number {
    readIds(at, 1, one);
    return one[0] as number;
}

export function readUint64(at: number): number {
    readUint64s(at, 1, one);
    return one[0] as number;
}

export function writeId(at: number, id: number, label: string): void {
    one[0] = typeof id === "number" ? id : reject(label, id, "an id");
    writeAll(at, 8, 1, one, label, true);
}

export function writeUint64(at: number, value: number, label: string): void {
    one[0] = typeof value === "number" ? value : reject(label, value, "a number");
    writeAll(at, 8, 1, one, label, false);
}
