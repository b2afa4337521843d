import { ScreeError } from "./error.js";

/** Where the engine has no such symbol, bundlers compile `using` to look for this one. */
export const dispose: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for("Symbol.dispose");

const forgotten = new FinalizationRegistry<() => void>((destroy) => destroy());

/** Owns an object in WebAssembly's memory, until it is freed or collected. */
export class Handle {
    readonly #type: string;
    readonly #destroy: () => void;
    #address: number;

    constructor(type: string, address: number, destroy: (address: number) => void) {
        this.#type = type;
        this.#address = address;
        this.#destroy = destroy.bind(undefined, address);
        forgotten.register(this, this.#destroy, this);
    }

    get address(): number {
        if (this.#address === 0) {
            throw new ScreeError(`this ${this.#type} has been freed`);
        }
        return this.#address;
    }

    free(): void {
        if (forgotten.unregister(this)) {
            this.#address = 0;
            this.#destroy();
        }
    }
}
