// The loaders' WebAssembly module. Each load has an instance of its own, whose memory goes back to
// the system with it. So nothing in it is freed one by one.

import { reject } from "../checks.js";
import { errorOf, ScreeError } from "../error.js";
import { statuses } from "../generated/exports.js";
import type { Exports } from "../generated/levels.js";
import { base64 } from "../generated/levels_binary.js";
import { bytes, staging } from "../memory.js";
import { decode, imports, type Runtime, textAt } from "../webassembly.js";

let compiled: Promise<WebAssembly.Module> | undefined;

export class Loader {
    #view: DataView;

    private constructor(readonly wasm: Exports & Runtime) {
        wasm._initialize();
        this.#view = new DataView(wasm.memory.buffer);
    }

    static async start(): Promise<Loader> {
        compiled ??= WebAssembly.compile(decode(base64));
        const instance = await WebAssembly.instantiate(await compiled, imports);
        return new Loader(instance.exports as unknown as Exports & Runtime);
    }

    /** It lasts until the next call that allocates. */
    get view(): DataView {
        if (this.#view.buffer !== this.wasm.memory.buffer) {
            this.#view = new DataView(this.wasm.memory.buffer);
        }
        return this.#view;
    }

    check(status: number): void {
        if (status !== statuses.ok) {
            throw errorOf(status, textAt(this.wasm, this.wasm.last_error()));
        }
    }

    /** A count or a pointer. */
    word(at: number): number {
        return this.view.getUint32(at, true);
    }

    setWord(at: number, value: number): void {
        this.view.setUint32(at, value, true);
    }

    /** The text that the pointer at `at` points to. */
    text(at: number): string {
        return textAt(this.wasm, this.word(at));
    }

    /** Returns the address of that many zeros. */
    allocate(size: number): number {
        const at = this.wasm.malloc(size);
        if (at === 0) {
            throw new ScreeError("there is not enough memory", "outOfMemory");
        }
        this.#bytes(at, size).fill(0);
        return at;
    }

    /** Copies them in, with a zero after them. */
    put(data: Uint8Array): number {
        const at = this.allocate(data.length + 1);
        this.#bytes(at, data.length).set(data);
        return at;
    }

    putText(text: string, label: string): number {
        if (text.includes("\0")) {
            reject(label, text, "free of null characters");
        }
        return this.put(new TextEncoder().encode(text));
    }

    // The core's structs are read and written by its own functions, and so in its own memory.

    read<T>(at: number, size: number, read: (at: number, out: T) => void, out: T): T {
        read(staging.put(this.#bytes(at, size)), out);
        return out;
    }

    write(at: number, size: number, write: (at: number) => void): void {
        const staged = staging.put(new Uint8Array(size));
        write(staged);
        this.#bytes(at, size).set(bytes.subarray(staged, staged + size));
    }

    #bytes(at: number, size: number): Uint8Array {
        return new Uint8Array(this.wasm.memory.buffer, at, size);
    }
}
