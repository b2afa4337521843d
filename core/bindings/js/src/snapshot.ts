import * as calls from "./generated/calls.js";
import { dispose, Handle } from "./handle.js";
import { wasm } from "./memory.js";

/** A moment of one world, kept in memory for `World.rewind`. It starts empty. */
export class Snapshot {
    readonly #handle = new Handle("Snapshot", calls.snapshotCreate(), wasm.snapshot_destroy);

    /** @internal */
    get address(): number {
        return this.#handle.address;
    }

    /** Gives its memory back now, rather than when it is collected. */
    free(): void {
        this.#handle.free();
    }

    [dispose](): void {
        this.free();
    }
}
