// The calls that fill the game's typed arrays with items or bodies.

import * as columns from "./columns.js";
import * as calls from "./generated/calls.js";
import { type Box, type Filter, offsets, type Reach, sizes } from "./generated/structs.js";
import { readIds, readUint64s } from "./ids.js";
import { initAt, staging, view, wasm } from "./memory.js";
import { type NamedArray, Shape } from "./shape.js";

/** The game's own arrays, for `World.readItems` to fill. Leave out what you do not need. */
export interface ItemColumns {
    readonly centers?: Float32Array;
    readonly velocities?: Float32Array;
    readonly kinds?: Uint32Array;
    readonly ids?: Float64Array;
    readonly userData?: Float64Array;
}

/** The same for `World.readBodies` and `World.findBodies`. Only an agent has a velocity and a kind. */
export interface BodyColumns extends ItemColumns {
    /** Of the cell at its center. */
    readonly tags?: Uint8Array;
}

/** How one sort of value gets from C's array into the game's. */
interface Format extends Omit<NamedArray, "key"> {
    /** The bytes that one takes in C. */
    readonly size: number;
    read(at: number, count: number, to: ArrayLike<number>): void;
}

const formats = {
    point: {
        type: Float32Array,
        width: 2,
        size: 8,
        read: (at, count, to: Float32Array) => columns.floats.read(at, 2 * count, to),
    },
    kind: {
        type: Uint32Array,
        width: 1,
        size: 4,
        read: (at, count, to: Uint32Array) => columns.words.read(at, count, to),
    },
    id: { type: Float64Array, width: 1, size: 8, read: readIds },
    userData: { type: Float64Array, width: 1, size: 8, read: readUint64s },
    tag: {
        type: Uint8Array,
        width: 1,
        size: 1,
        read: (at, count, to: Uint8Array) => columns.readBytes(at, 1, count, to),
    },
} satisfies Record<string, Format>;

interface Column extends Format {
    readonly key: keyof BodyColumns;
    /** Of its pointer, in C's struct. */
    readonly offset: number;
}

/** One of C's structs of columns. Its arrays lie in the staging area, and it lies after them. */
class Table {
    readonly #shape: Shape;

    constructor(
        private readonly name: "ItemColumns" | "BodyColumns",
        private readonly init: typeof wasm.item_columns_init,
        private readonly capacityOffset: number,
        private readonly list: readonly Column[],
    ) {
        this.#shape = new Shape(name, list);
    }

    /** Checks the game's arrays, and returns how many fit the shortest. */
    room(to: BodyColumns): number {
        return Math.max(this.#shape.room(to, 0), 0);
    }

    /** Returns the struct's address. */
    stage(to: BodyColumns, capacity: number): number {
        let end = 0;
        for (let index = 0; index < this.list.length; index++) {
            const { key, size } = this.list[index] as Column;
            end += columns.columnSize(to[key], capacity, size);
        }
        staging.reserve(end + sizes[this.name]);

        const struct = initAt(this.init, staging.at + end, sizes[this.name]);
        view.setUint32(struct + this.capacityOffset, capacity, true);
        for (let index = 0, at = staging.at; index < this.list.length; index++) {
            const { key, size, offset } = this.list[index] as Column;
            view.setUint32(struct + offset, to[key] ? at : 0, true);
            at += columns.columnSize(to[key], capacity, size);
        }
        return struct;
    }

    copyOut(struct: number, count: number, to: BodyColumns): void {
        for (let index = 0; index < this.list.length; index++) {
            const { key, offset, read } = this.list[index] as Column;
            const array = to[key];
            if (array) {
                read(view.getUint32(struct + offset, true), count, array);
            }
        }
    }
}

const items = new Table("ItemColumns", wasm.item_columns_init, offsets.ItemColumns.capacity, [
    { key: "centers", offset: offsets.ItemColumns.centers, ...formats.point },
    { key: "velocities", offset: offsets.ItemColumns.velocities, ...formats.point },
    { key: "kinds", offset: offsets.ItemColumns.kinds, ...formats.kind },
    { key: "ids", offset: offsets.ItemColumns.ids, ...formats.id },
    { key: "userData", offset: offsets.ItemColumns.userData, ...formats.userData },
]);
const bodies = new Table("BodyColumns", wasm.body_columns_init, offsets.BodyColumns.capacity, [
    { key: "centers", offset: offsets.BodyColumns.centers, ...formats.point },
    { key: "velocities", offset: offsets.BodyColumns.velocities, ...formats.point },
    { key: "ids", offset: offsets.BodyColumns.ids, ...formats.id },
    { key: "kinds", offset: offsets.BodyColumns.kinds, ...formats.kind },
    { key: "userData", offset: offsets.BodyColumns.userData, ...formats.userData },
    { key: "tags", offset: offsets.BodyColumns.tags, ...formats.tag },
]);

export function readItems(
    world: number,
    area: Box,
    to: ItemColumns,
    alpha: number,
    layers: number,
): number {
    const capacity = Math.min(items.room(to), calls.worldItemCount(world));
    const struct = items.stage(to, capacity);
    const total = calls.worldReadItemsOn(world, area, struct, alpha, layers);
    items.copyOut(struct, Math.min(total, capacity), to);
    return total;
}

export function readBodies(
    world: number,
    area: Box,
    to: BodyColumns,
    alpha: number,
    filter?: Partial<Filter>,
): number {
    const capacity = bodies.room(to);
    const struct = bodies.stage(to, capacity);
    const total = calls.worldReadBodies(world, area, struct, alpha, filter);
    bodies.copyOut(struct, Math.min(total, capacity), to);
    return total;
}

export function findBodies(
    world: number,
    reach: Partial<Reach>,
    to: BodyColumns,
    filter?: Partial<Filter>,
): number {
    const struct = bodies.stage(to, bodies.room(to));
    const count = calls.worldFindBodies(world, reach, struct, filter);
    bodies.copyOut(struct, count, to);
    return count;
}
