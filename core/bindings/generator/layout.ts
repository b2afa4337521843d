// Where each field lies. The header spells out all its padding, so sizes just add up, and the C++
// compiler confirms every figure when it builds the library.

import type { Api, Struct, Type } from "./api.js";

export class Layout {
    constructor(
        readonly api: Api,
        readonly pointerSize: number,
    ) {}

    sizeOf(name: string): number {
        const struct = this.api.structs.get(name);
        if (struct !== undefined) {
            return this.offsetOf(struct, undefined);
        }
        const base = this.api.baseOf(name);
        const bits = base === "float" ? "32" : /^u?int(\d+)_t$/.exec(base)?.[1];
        return bits === undefined ? this.pointerSize : Number(bits) / 8;
    }

    /** Without a field, the struct's end. */
    offsetOf(struct: Struct, field: string | undefined): number {
        let offset = 0;
        for (const { name, type } of struct.fields) {
            if (name === field) {
                break;
            }
            offset += this.#sizeOfField(type);
        }
        return offset;
    }

    /** A line for each field: its struct, the struct's size, its name and its offset. */
    table(): string {
        return this.#rows()
            .map((row) => `${row.join("\t")}\n`)
            .join("");
    }

    assertions(): string {
        const lines = this.#rows().map(
            ([struct, size, field, offset]) =>
                `static_assert(sizeof(scree_${struct}) == ${size} && ` +
                `offsetof(scree_${struct}, ${field}) == ${offset});`,
        );
        return ["#include <scree/levels.h>", "", ...lines, ""].join("\n");
    }

    #sizeOfField(type: Type): number {
        return type.pointers > 0 ? this.pointerSize : this.sizeOf(type.name) * (type.length ?? 1);
    }

    #rows(): [string, number, string, number][] {
        return [...this.api.structs.values()].flatMap((struct) =>
            struct.fields.map(({ name }): [string, number, string, number] => [
                struct.name,
                this.sizeOf(struct.name),
                name,
                this.offsetOf(struct, name),
            ]),
        );
    }
}
