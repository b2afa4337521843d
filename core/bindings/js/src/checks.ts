// Checks for what JavaScript would silently cut or coerce on its way into memory. The core checks
// everything else. A check that passes makes no garbage.

import { ScreeError } from "./error.js";

export function reject(label: string, value: unknown, rule: string): never {
    const suffix = typeof value === "bigint" ? "n" : "";
    const shown = typeof value === "string" ? `"${value}"` : String(value) + suffix;
    throw new ScreeError(`${label} is ${shown}, but must be ${rule}`);
}

export function int32(value: number, label: string): number {
    return (value | 0) === value ? value : reject(label, value, "a 32-bit integer");
}

export function uint32(value: number, label: string): number {
    return value >>> 0 === value ? value : reject(label, value, "an integer from 0 to 2^32 - 1");
}

export function uint8(value: number, label: string): number {
    return (value & 0xff) === value ? value : reject(label, value, "an integer from 0 to 255");
}

export function flag(value: boolean, label: string): number {
    return value === true ? 1 : value === false ? 0 : reject(label, value, "true or false");
}

export function oneOf(value: string, names: readonly string[], label: string): number {
    const index = names.indexOf(value);
    return index >= 0 ? index : reject(label, value, `one of ${names.join(", ")}`);
}

export function object(value: object, label: string, type: string): void {
    if (typeof value !== "object" || value === null) {
        reject(label, value, `a ${type}`);
    }
}

/** A misspelt field would otherwise quietly keep its default. */
export function keys(value: object, known: ReadonlySet<string>, type: string): void {
    for (const key in value) {
        if (!known.has(key)) {
            throw new ScreeError(`${type} has no field ${key}, only ${[...known].join(", ")}`);
        }
    }
}

export function instance<T>(
    value: T,
    type: abstract new (...parameters: never[]) => unknown,
    label: string,
): T {
    if (!(value instanceof type)) {
        const kind = typeof value === "object" ? value?.constructor?.name : undefined;
        const shown = kind === undefined ? String(value) : `of type ${kind}`;
        throw new ScreeError(`${label} is ${shown}, but must be a ${type.name}`);
    }
    return value;
}

export function length(array: ArrayLike<unknown>, least: number, label: string): void {
    if (array.length < least) {
        reject(`the length of ${label}`, array.length, `at least ${least}`);
    }
}
