import * as check from "./checks.js";

type ArrayType = abstract new (length: number) => ArrayLike<number>;

export interface NamedArray {
    readonly key: string;
    readonly type: ArrayType;
    /** How many of its elements one item or body takes. */
    readonly width: number;
}

/** The arrays that a bulk call takes. */
export class Shape {
    readonly #keys: ReadonlySet<string>;

    constructor(
        readonly name: string,
        private readonly arrays: readonly NamedArray[],
        ...otherKeys: string[]
    ) {
        this.#keys = new Set([...otherKeys, ...arrays.map(({ key }) => key)]);
    }

    /** Checks the arrays that are given. Returns how many fit the shortest, or -1 without any. */
    room(given: object, least: number): number {
        check.object(given, "the argument", this.name);
        check.keys(given, this.#keys, this.name);
        let room = -1;
        for (let index = 0; index < this.arrays.length; index++) {
            const { key, type, width } = this.arrays[index] as NamedArray;
            const array = (given as Record<string, ArrayLike<number> | undefined>)[key];
            if (array !== undefined) {
                check.length(check.instance(array, type, key), least * width, key);
                const fits = Math.floor(array.length / width);
                room = room < 0 ? fits : Math.min(room, fits);
            }
        }
        return room;
    }
}
