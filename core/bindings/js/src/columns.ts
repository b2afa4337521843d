// Copies between the game's typed arrays and the staging area.

import { bytes, staging, view } from "./memory.js";

/**
 * Views of the staging area, a block at a time. `set` is a plain copy of memory, but takes only a
 * whole view, and a new view for each call would be garbage.
 */
class Blocks<Column extends Float32Array | Uint32Array> {
    static readonly length = 1024;
    readonly #type: new (
        buffer: ArrayBuffer,
        at: number,
        length: number,
    ) => Column;
    #views: Column[] = [];
    #buffer: Uint8Array | undefined;
    #stagingAt = 0;

    constructor(type: new (buffer: ArrayBuffer, at: number, length: number) => Column) {
        this.#type = type;
    }

    /** `at` is the start of a block. */
    read(at: number, count: number, to: Column): void {
        const first = (at - staging.at) / blockSize;
        const whole = Math.floor(count / Blocks.length);
        for (let block = 0; block < whole; block++) {
            to.set(this.#view(first + block), block * Blocks.length);
        }
        if (count > whole * Blocks.length) {
            const last = this.#view(first + whole);
            for (let index = whole * Blocks.length; index < count; index++) {
                to[index] = last[index % Blocks.length] as number;
            }
        }
    }

    #view(block: number): Column {
        if (this.#buffer !== bytes || this.#stagingAt !== staging.at) {
            [this.#views, this.#buffer, this.#stagingAt] = [[], bytes, staging.at];
        }
        while (this.#views.length <= block) {
            const at = staging.at + this.#views.length * blockSize;
            this.#views.push(new this.#type(bytes.buffer, at, Blocks.length));
        }
        return this.#views[block] as Column;
    }
}

const blockSize = Blocks.length * 4;

export const floats = new Blocks<Float32Array>(Float32Array);
export const words = new Blocks<Uint32Array>(Uint32Array);

/** The bytes that a column takes in the staging area: whole blocks, or none if it is left out. */
export function columnSize(column: object | undefined, count: number, stride: number): number {
    return column === undefined ? 0 : Math.ceil((count * stride) / blockSize) * blockSize;
}

/** Spreads x, y, x, y over structs that lie `stride` apart. */
export function writePairs(at: number, stride: number, count: number, from?: Float32Array): void {
    for (let index = 0; from !== undefined && index < count; index++) {
        view.setFloat32(at + index * stride, from[2 * index] as number, true);
        view.setFloat32(at + index * stride + 4, from[2 * index + 1] as number, true);
    }
}

export function writeWords(at: number, stride: number, count: number, from?: Uint32Array): void {
    for (let index = 0; from !== undefined && index < count; index++) {
        view.setUint32(at + index * stride, from[index] as number, true);
    }
}

export function readPairs(at: number, stride: number, count: number, to: Float32Array): void {
    for (let index = 0; index < count; index++) {
        to[2 * index] = view.getFloat32(at + index * stride, true);
        to[2 * index + 1] = view.getFloat32(at + index * stride + 4, true);
    }
}

export function readBytes(at: number, stride: number, count: number, to?: Uint8Array): void {
    for (let index = 0; to !== undefined && index < count; index++) {
        to[index] = view.getUint8(at + index * stride);
    }
}
