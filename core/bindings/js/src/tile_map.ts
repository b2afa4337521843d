import * as check from "./checks.js";
import { ScreeError } from "./error.js";
import * as calls from "./generated/calls.js";
import { Box, Cell, CellRect, Tile, Vec2 } from "./generated/structs.js";
import { dispose, Handle } from "./handle.js";
import { staging, wasm } from "./memory.js";

/** A grid of tiles that can only be read, such as a world's. Outside its bounds, all is empty. */
export abstract class ReadonlyTileMap {
    /** @internal */
    abstract get address(): number;

    get(cell: Cell, out: Tile = new Tile()): Tile {
        calls.tileMapGet(this.address, cell, out);
        return out;
    }

    bounds(out: CellRect = new CellRect()): CellRect {
        calls.tileMapBounds(this.address, out);
        return out;
    }

    tileSize(out: Vec2 = new Vec2()): Vec2 {
        calls.tileMapTileSize(this.address, out);
        return out;
    }

    /** The cell that holds a point, in bounds or not. */
    cellAt(point: Vec2, out: Cell = new Cell()): Cell {
        calls.tileMapCellAt(this.address, point, out);
        return out;
    }

    /** The cells that a box overlaps, in bounds or not. */
    cellsIn(box: Box, out: CellRect = new CellRect()): CellRect {
        calls.tileMapCellsIn(this.address, box, out);
        return out;
    }

    /** The area that a cell covers, in bounds or not. */
    boxOf(cell: Cell, out: Box = new Box()): Box {
        calls.tileMapBoxOf(this.address, cell, out);
        return out;
    }

    equals(other: ReadonlyTileMap): boolean {
        const { address } = check.instance(other, ReadonlyTileMap, "other");
        return calls.tileMapEquals(this.address, address);
    }

    copy(): TileMap {
        return adopt(calls.tileMapCopy(this.address));
    }
}

/** A world's own map. */
export class LentTileMap extends ReadonlyTileMap {
    constructor(private readonly world: Handle) {
        super();
    }

    override get address(): number {
        return calls.worldTiles(this.world.address);
    }
}

/** How `adopt` gets a map that exists already past the constructor. */
let adopted: number | undefined;

function adopt(address: number): TileMap {
    adopted = address;
    return new TileMap(new CellRect(), new Vec2());
}

/** A grid of tiles. Cell (c, r) starts at (c * tile width, r * tile height). */
export class TileMap extends ReadonlyTileMap {
    readonly #handle: Handle;

    /** An empty map. The bounds may start below zero. */
    constructor(bounds: CellRect, tileSize: Vec2) {
        super();
        const address = adopted ?? calls.tileMapCreate(bounds, tileSize);
        adopted = undefined;
        this.#handle = new Handle("TileMap", address, wasm.tile_map_destroy);
    }

    /** `.` is empty, `#` solid, `=` one-way, and `/` and `\` are slopes. White space parts rows. */
    static fromText(text: string, tileSize: Vec2): TileMap {
        if (typeof text !== "string" || text.includes("\0")) {
            check.reject("the map text", text, "a string of . # = / and \\");
        }
        return adopt(calls.tileMapFromText(staging.put(new TextEncoder().encode(text)), tileSize));
    }

    /** From rows of one length that hold anything, such as the `data` of a Phaser layer. */
    static fromRows<T>(
        rows: ArrayLike<ArrayLike<T>>,
        tileSize: Vec2,
        classify: (value: T) => Tile,
    ): TileMap {
        const width = rows[0]?.length ?? 0;
        for (let row = 0; row < rows.length; row++) {
            if (rows[row]?.length !== width) {
                check.reject(`the length of row ${row}`, rows[row]?.length, `${width}, like row 0`);
            }
        }
        return TileMap.#paint(width, rows.length, tileSize, ({ column, row }) =>
            classify(rows[row]?.[column] as T),
        );
    }

    /** From one array that holds row after row, such as the `data` of a layer in Tiled's JSON. */
    static fromArray<T>(
        cells: ArrayLike<T>,
        width: number,
        tileSize: Vec2,
        classify: (value: T) => Tile,
    ): TileMap {
        if (typeof cells === "string") {
            throw new ScreeError("cells is a string, not an array: in Tiled, save layers as CSV");
        }
        if (cells.length % width !== 0) {
            check.reject("the number of cells", cells.length, `a multiple of the width, ${width}`);
        }
        return TileMap.#paint(width, cells.length / width, tileSize, ({ column, row }) =>
            classify(cells[row * width + column] as T),
        );
    }

    static #paint(
        width: number,
        height: number,
        size: Vec2,
        tileAt: (cell: Cell) => Tile,
    ): TileMap {
        const map = new TileMap({ first: new Cell(), width, height }, size);
        const cell = new Cell();
        for (cell.row = 0; cell.row < height; cell.row++) {
            for (cell.column = 0; cell.column < width; cell.column++) {
                map.set(cell, tileAt(cell));
            }
        }
        return map;
    }

    /** @internal */
    override get address(): number {
        return this.#handle.address;
    }

    set(cell: Cell, tile: Tile): void {
        calls.tileMapSet(this.address, cell, tile);
    }

    fill(cells: CellRect, tile: Tile): void {
        calls.tileMapFill(this.address, cells, tile);
    }

    /** Gives its memory back now, rather than when it is collected. */
    free(): void {
        this.#handle.free();
    }

    [dispose](): void {
        this.free();
    }
}
