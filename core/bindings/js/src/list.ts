import { reject } from "./checks.js";

/**
 * Results in order. Pass the same list to a call again, and it refills the same objects, which makes
 * no garbage. So copy what you want to keep.
 */
export class List<T> implements Iterable<T> {
    // It never shrinks, unlike an array whose length is set.
    readonly #pool: T[] = [];
    #length = 0;

    get length(): number {
        return this.#length;
    }

    get(index: number): T {
        const element = index < this.#length ? this.#pool[index] : undefined;
        return element ?? reject("the index", index, `within a list of ${this.#length}`);
    }

    *[Symbol.iterator](): IterableIterator<T> {
        for (let index = 0; index < this.#length; index++) {
            yield this.get(index);
        }
    }

    /** @internal Visits every element that `decode` may refill. */
    probe(visit: (element: T) => void): void {
        for (let index = 0; index < this.#pool.length; index++) {
            visit(this.#pool[index] as T);
        }
    }

    /** @internal */
    decode(
        at: number,
        count: number,
        stride: number,
        type: new () => T,
        read: (at: number, out: T) => void,
    ): void {
        if (this.#pool.length > 0 && !(this.#pool[0] instanceof type)) {
            this.#pool.length = 0; // It has served another call.
        }
        while (this.#pool.length < count) {
            this.#pool.push(new type());
        }
        for (let index = 0; index < count; index++) {
            read(at + index * stride, this.#pool[index] as T);
        }
        this.#length = count;
    }
}
