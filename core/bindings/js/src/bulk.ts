// The calls that take typed arrays. A point takes two floats, x and then y. An id or user data takes
// a Float64Array, since it may not fit 32 bits.

import * as check from "./checks.js";
import * as columns from "./columns.js";
import * as calls from "./generated/calls.js";
import {
    type Box,
    type CellRect,
    type MoveOptions,
    offsets,
    sizes,
    type Tile,
    writeTile,
} from "./generated/structs.js";
import { readIds, readUint64s, writeIds, writeUint64s } from "./ids.js";
import { bytes, initAt, popFrame, pushFrame, staging, view, wasm } from "./memory.js";

/** The game's own arrays, for `World.readItems` to fill. Leave out what you do not need. */
export interface ItemColumns {
    readonly centers?: Float32Array;
    readonly velocities?: Float32Array;
    readonly kinds?: Uint32Array;
    readonly ids?: Float64Array;
    readonly userData?: Float64Array;
}

/** Items for `World.addItems`. `ids` receives their ids. */
export interface NewItems extends ItemColumns {
    /** How many to add. Unless set, one for each center. */
    readonly count?: number;
    readonly centers: Float32Array;
}

/** Moves for `World.moveBodies`. The arrays from `positions` on receive where each one ended. */
export interface Moves {
    /** How many to make. Unless set, one for each id. */
    readonly count?: number;
    readonly ids: Float64Array;
    readonly motions: Float32Array;
    readonly positions?: Float32Array;
    readonly onFloor?: Uint8Array;
    readonly onCeiling?: Uint8Array;
    readonly onLeftWall?: Uint8Array;
    readonly onRightWall?: Uint8Array;
}

type ArrayType = abstract new (length: number) => ArrayLike<number>;

/** The arrays that a bulk call takes: each one's type, and how many elements it needs for one. */
class Shape {
    readonly #keys: ReadonlySet<string>;

    constructor(
        private readonly name: string,
        private readonly arrays: readonly { key: string; type: ArrayType; width: number }[],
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
            const { key, type, width } = this.arrays[index] as (typeof this.arrays)[number];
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

const itemArrays = [
    { key: "centers", type: Float32Array, width: 2 },
    { key: "velocities", type: Float32Array, width: 2 },
    { key: "kinds", type: Uint32Array, width: 1 },
    { key: "ids", type: Float64Array, width: 1 },
    { key: "userData", type: Float64Array, width: 1 },
];
const moveArrays = [
    { key: "ids", type: Float64Array, width: 1 },
    { key: "motions", type: Float32Array, width: 2 },
    { key: "positions", type: Float32Array, width: 2 },
    { key: "onFloor", type: Uint8Array, width: 1 },
    { key: "onCeiling", type: Uint8Array, width: 1 },
    { key: "onLeftWall", type: Uint8Array, width: 1 },
    { key: "onRightWall", type: Uint8Array, width: 1 },
];
const shapeOfColumns = new Shape("ItemColumns", itemArrays);
const shapeOfNewItems = new Shape("NewItems", itemArrays, "count");
const shapeOfMoves = new Shape("Moves", moveArrays, "count");

export function readItems(world: number, area: Box, to: ItemColumns, alpha: number): number {
    const capacity = Math.min(Math.max(shapeOfColumns.room(to, 0), 0), calls.worldItemCount(world));
    const velocities = columns.columnSize(to.centers, capacity, 8);
    const kinds = velocities + columns.columnSize(to.velocities, capacity, 8);
    const ids = kinds + columns.columnSize(to.kinds, capacity, 4);
    const userData = ids + columns.columnSize(to.ids, capacity, 8);
    const end = userData + columns.columnSize(to.userData, capacity, 8);
    staging.reserve(end + sizes.ItemColumns);

    const { at } = staging;
    const struct = initAt(wasm.item_columns_init, at + end, sizes.ItemColumns);
    view.setUint32(struct + offsets.ItemColumns.capacity, capacity, true);
    view.setUint32(struct + offsets.ItemColumns.centers, to.centers ? at : 0, true);
    view.setUint32(
        struct + offsets.ItemColumns.velocities,
        to.velocities ? at + velocities : 0,
        true,
    );
    view.setUint32(struct + offsets.ItemColumns.kinds, to.kinds ? at + kinds : 0, true);
    view.setUint32(struct + offsets.ItemColumns.ids, to.ids ? at + ids : 0, true);
    view.setUint32(struct + offsets.ItemColumns.userData, to.userData ? at + userData : 0, true);
    const total = calls.worldReadItems(world, area, struct, alpha);

    const count = Math.min(total, capacity);
    if (to.centers) {
        columns.floats.read(at, 2 * count, to.centers);
    }
    if (to.velocities) {
        columns.floats.read(at + velocities, 2 * count, to.velocities);
    }
    if (to.kinds) {
        columns.words.read(at + kinds, count, to.kinds);
    }
    if (to.ids) {
        readIds(at + ids, count, to.ids);
    }
    if (to.userData) {
        readUint64s(at + userData, count, to.userData);
    }
    return total;
}

export function addItems(world: number, items: NewItems): void {
    const { centers, velocities, kinds, userData, ids } = items;
    check.instance(centers, Float32Array, "centers");
    const count = check.uint32(items.count ?? Math.ceil(centers.length / 2), "count");
    shapeOfNewItems.room(items, count);
    const stride = sizes.ItemDef;
    staging.reserve(count * (stride + 8) + stride);

    const defs = initAt(wasm.item_def_init, staging.at, stride);
    for (let filled = 1; filled < count; filled *= 2) {
        const length = Math.min(filled, count - filled) * stride;
        bytes.copyWithin(defs + filled * stride, defs, defs + length);
    }
    columns.writePairs(defs + offsets.ItemDef.center, stride, count, centers);
    if (velocities) {
        columns.writePairs(defs + offsets.ItemDef.velocity, stride, count, velocities);
    }
    for (let index = 0; kinds && index < count; index++) {
        view.setUint32(defs + index * stride + offsets.ItemDef.kind, kinds[index] as number, true);
    }
    if (userData) {
        writeUint64s(defs + offsets.ItemDef.userData, stride, count, userData, "userData");
    }
    calls.worldAddItems(world, defs, count, defs + count * stride, count);
    if (ids) {
        readIds(defs + count * stride, count, ids);
    }
}

export function moveBodies(world: number, moves: Moves, options?: Partial<MoveOptions>): void {
    check.instance(moves.ids, Float64Array, "ids");
    check.instance(moves.motions, Float32Array, "motions");
    const count = check.uint32(moves.count ?? moves.ids.length, "count");
    shapeOfMoves.room(moves, count);
    const stride = sizes.BodyPlace;
    staging.reserve(count * (16 + stride));

    const ids = staging.at;
    const motions = ids + count * 8;
    const places = motions + count * 8;
    writeIds(ids, count, moves.ids);
    columns.writePairs(motions, 8, count, moves.motions);
    calls.worldMoveBodies(world, ids, count, motions, count, places, count, options);
    if (moves.positions) {
        columns.readPairs(places + offsets.BodyPlace.position, stride, count, moves.positions);
    }
    columns.readFlags(places + offsets.BodyPlace.onFloor, stride, count, moves.onFloor);
    columns.readFlags(places + offsets.BodyPlace.onCeiling, stride, count, moves.onCeiling);
    columns.readFlags(places + offsets.BodyPlace.onLeftWall, stride, count, moves.onLeftWall);
    columns.readFlags(places + offsets.BodyPlace.onRightWall, stride, count, moves.onRightWall);
}

export function setTiles(world: number, cells: CellRect, tiles: ArrayLike<Tile>): void {
    const count = check.uint32(tiles.length, "the length of tiles");
    staging.reserve(count * sizes.Tile);
    const frame = pushFrame(8); // It keeps the tiles' getters out of the staging area.
    try {
        for (let index = 0; index < count; index++) {
            writeTile(staging.at + index * sizes.Tile, tiles[index] as Tile, "a tile");
        }
    } finally {
        popFrame(frame);
    }
    calls.worldSetTiles(world, cells, staging.at, count);
}
