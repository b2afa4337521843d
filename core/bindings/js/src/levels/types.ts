import type { BodyDef, Box, Tile, TileMap, Vec2 } from "../index.js";

/** An editor's custom values by name, as text: "true", "3", "0.5". Lists and records are JSON. */
export type Properties = Record<string, string>;

/** What the file says of a tile, for `LevelOptions.classify`. */
export interface SourceTile {
    /** Within its tileset; or an IntGrid's value, a CSV's number, or the character's code. */
    id: number;
    /** Tiled's class, LDtk's value name, a CSV's word, or the character. */
    name: string;
    properties: Properties;
    /** What the cell becomes without `classify`, already flipped. */
    tile: Tile;
    tileset: string;
    layer: string;
    flippedDiagonally: boolean;
    flippedHorizontally: boolean;
    flippedVertically: boolean;
}

/** An object or entity that is not collision: a spawn point, a door, a coin. */
export interface Marker {
    name: string;
    className: string;
    /** The upright bounds. A point has no size. */
    box: Box;
    properties: Properties;
    layer: string;
    /** What a reference to it holds: Tiled's object id as text, or LDtk's iid. */
    id: string;
    /** The corners of a polygon or polyline. */
    points: Vec2[];
}

export interface Level {
    /** A world copies it, so it may be freed then. */
    tiles: TileMap;
    /** Solid and one-way bodies, for `World.addBody`. */
    boxes: BodyDef[];
    markers: Marker[];
    /** What was guessed, changed or left out. */
    warnings: string[];
    /** Where the level's (0, 0) lies in its LDtk or Tiled world. */
    worldPosition: Vec2;
}

/** A file's bytes or text, or nothing if there is no such file. */
export type FileContents = string | ArrayBuffer | ArrayBufferView | Blob | null | undefined;

export interface LevelOptions {
    /** The collision layers, joined by commas. Unless set, found by convention. */
    readonly layer?: string | undefined;
    /** Layers whose tiles and objects are one-way. */
    readonly oneWayLayer?: string | undefined;
    /** An LDtk level's name or iid. Unless set, the first. */
    readonly level?: string | undefined;
    /** Replaces the file's cell size, and scales boxes and markers with it. */
    readonly tileSize?: Vec2 | undefined;
    /** The number that means an empty cell in a CSV. */
    readonly csvEmpty?: number | undefined;
    /** Decides what each different tile of a collision layer becomes. */
    readonly classify?: ((source: SourceTile) => Tile) | undefined;
    /** Gives the level's files, in place of the disk or the network. */
    readonly readFile?: ((path: string) => FileContents | Promise<FileContents>) | undefined;
    /**
     * The `.tiled-project` and `.world` files to look in, which a Tiled map does not name. Unless
     * set, those near a map on the disk, and otherwise none.
     */
    readonly projectFiles?: readonly (string | URL)[] | undefined;
}
