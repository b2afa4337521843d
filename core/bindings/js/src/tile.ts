import type { TileShape, Tile as TileStruct } from "./generated/structs.js";

/** What fills one cell: a shape, and a tag for its material and the game's own use. */
export type Tile = TileStruct;

function tile(shape: TileShape, leftHeight: number, rightHeight: number): Readonly<Tile> {
    return Object.freeze({ shape, tag: 0, leftHeight, rightHeight });
}

export const Tile = Object.freeze({
    empty: tile("empty", 0, 0),
    solid: tile("solid", 1, 1),
    /** A surface along the cell's top that stops only what comes down on it. */
    oneWay: tile("oneWay", 1, 1),
    /** The same along another side: each stops only what would enter the cell there. */
    oneWayBottom: tile("oneWayBottom", 1, 1),
    oneWayLeft: tile("oneWayLeft", 1, 1),
    oneWayRight: tile("oneWayRight", 1, 1),

    /** Filled from the bottom up to these shares (0 to 1) of the cell's height at each side. */
    floor: (left: number, right: number): Readonly<Tile> => tile("floor", left, right),
    /** The same, filled from the top down. */
    ceiling: (left: number, right: number): Readonly<Tile> => tile("ceiling", left, right),

    /** A copy with the game's own meaning, from 0 to 255: ice, spikes, a ladder. */
    withTag: (plain: Tile, tag: number): Readonly<Tile> => Object.freeze({ ...plain, tag }),
    isEmpty: (some: Tile): boolean => some.shape === "empty",
});
