// The WebAssembly instance, which all worlds share, and the views of its memory.

import { errorOf, ScreeError } from "./error.js";
import { base64 } from "./generated/binary.js";
import { type Exports, statuses } from "./generated/exports.js";
import { decode, imports, type Runtime, textAt } from "./webassembly.js";

const instance = new WebAssembly.Instance(new WebAssembly.Module(decode(base64)), imports);
export const wasm = instance.exports as unknown as Exports & Runtime;
wasm._initialize();

// A call's structs lie on a stack, since a getter of the game's may call scree while they are written.
const stackSize = 1 << 16;
const stackStart = wasm.malloc(stackSize);
let stackTop = stackStart;

export function pushFrame(size: number): number {
    if (stackTop + size > stackStart + stackSize) {
        throw new ScreeError("getters have nested too many calls of scree");
    }
    stackTop += size;
    return stackTop - size;
}

export function popFrame(frame: number): void {
    stackTop = frame;
}

/** Where a new definition reads its defaults. */
export const defaultsAt = wasm.malloc(256);

// A view dies when memory grows. These are renewed after every call that could allocate.
export let bytes = new Uint8Array(wasm.memory.buffer);
export let view = new DataView(wasm.memory.buffer);

function renewViews(): void {
    if (bytes.length === 0) {
        bytes = new Uint8Array(wasm.memory.buffer);
        view = new DataView(wasm.memory.buffer);
    }
}

/** Ends a call. False if it found nothing. A short array is the caller's to see, by the count. */
export function finish(status: number): boolean {
    renewViews();
    if (status < 0 && status !== statuses.shortArray) {
        throw errorOf(status, textAt(wasm, wasm.last_error()));
    }
    return status !== statuses.none;
}

export function initAt(init: Exports["filter_init"], at: number, size: number): number {
    init(at, size);
    return at;
}

/** Where a call's arrays lie while it runs. It grows, and never shrinks. */
export const staging = {
    at: 0,
    size: 0,

    /** Its contents may be lost. Returns whether it had to grow. */
    reserve(size: number): boolean {
        if (stackTop !== stackStart) {
            throw new ScreeError("a getter that scree is reading cannot make a call with an array");
        }
        if (size <= this.size) {
            return false;
        }
        const roomy = size + Math.min(size >>> 1, 1 << 24);
        wasm.free(this.at);
        this.at = roomy < 2 ** 31 ? wasm.malloc(roomy) : 0;
        this.size = this.at === 0 ? 0 : roomy;
        renewViews();
        if (this.at === 0) {
            throw new ScreeError("there is not enough memory", "outOfMemory");
        }
        return true;
    },

    /** How many elements of that size fit. */
    room(stride: number): number {
        this.reserve(0);
        return Math.floor(this.size / stride);
    },

    /** Copies them in, with a zero after them. */
    put(data: Uint8Array): number {
        this.reserve(data.length + 1);
        bytes.set(data, this.at);
        bytes[this.at + data.length] = 0;
        return this.at;
    },
};
