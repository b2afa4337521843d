// 64-bit values as numbers, since a BigInt is garbage. Below 2^53 an id is the same integer as in
// C++. A larger one has its bits read as a double with the sign set, which loses nothing, and is
// just as good a key. It takes 2^21 items at once, or 2^29 bodies in all, to get there.

import { reject } from "./checks.js";
import { view } from "./memory.js";

const highWord = 2 ** 32;
const firstInexactHigh = 2 ** 21;

/** Above 2^53, the nearest number. */
export function readUint64(at: number): number {
    return view.getUint32(at + 4, true) * highWord + view.getUint32(at, true);
}

export function readId(at: number): number {
    const high = view.getUint32(at + 4, true);
    return high < firstInexactHigh
        ? high * highWord + view.getUint32(at, true)
        : -view.getFloat64(at, true);
}

export function writeUint64(at: number, value: number, label: string): void {
    if (!Number.isSafeInteger(value) || value < 0) {
        reject(label, value, "an integer from 0 to 2^53 - 1");
    }
    view.setUint32(at, value, true); // It keeps the low 32 bits.
    view.setUint32(at + 4, value / highWord, true);
}

export function writeId(at: number, id: number, label: string): void {
    if (id < 0) {
        view.setFloat64(at, -id, true);
    } else {
        writeUint64(at, id, label);
    }
}
