import { type Box, Cell, CellRect, Tile, Vec2, type World } from "scree";
import { layerOf } from "../draw/art.js";
import { tileSide } from "../game.js";
import { columns, Ground, rows, rubble } from "./level.js";

/** The steps that it takes to dig out a cell. */
const hardness = 10;

/** Digs the earth, and keeps the picture of each cell up to date. */
export class Terrain {
    readonly #wear = new Uint8Array(columns * rows);
    readonly #area = new CellRect();
    readonly #cell = new Cell();
    readonly #tile = { ...Tile.empty };
    readonly #center = new Vec2();

    constructor(
        private readonly world: World,
        private readonly pictures: Uint8Array,
        private readonly onDug: (center: Vec2) => void,
    ) {
        for (let at = 0; at < pictures.length; at++) {
            this.#paint(at);
        }
    }

    /** Wears down the earth that `box` overlaps. */
    dig(box: Box): void {
        const { first, width, height } = this.world.tiles.cellsIn(box, this.#area);
        for (let row = first.row; row < first.row + height; row++) {
            for (let column = first.column; column < first.column + width; column++) {
                const at = row * columns + column;
                if (this.#groundAt(at) !== Ground.earth) {
                    continue;
                }
                this.#wear[at] = (this.#wear[at] as number) + 1;
                if (this.#wear[at] === hardness) {
                    this.world.setTile(this.#cell, rubble);
                    this.#center.x = (column + 0.5) * tileSide;
                    this.#center.y = (row + 0.5) * tileSide;
                    this.onDug(this.#center);
                }
                this.#paint(at - columns);
                this.#paint(at);
                this.#paint(at + columns);
            }
        }
    }

    /** Leaves that cell in `#cell`. Above and below the map, all is stone. */
    #groundAt(at: number): number {
        this.#cell.column = at % columns;
        this.#cell.row = Math.floor(at / columns);
        const inside = at >= 0 && at < columns * rows;
        return inside ? this.world.tiles.get(this.#cell, this.#tile).tag : Ground.stone;
    }

    /** A wall shows its face to the south, and shades the floor there. */
    #paint(at: number): void {
        const ground = this.#groundAt(at);
        const faces = this.#groundAt(at + columns) < Ground.stone;
        let picture: number;
        if (ground === Ground.stone) {
            picture = faces ? layerOf.stoneFace : layerOf.stone;
        } else if (ground === Ground.earth) {
            const whole = faces ? layerOf.earthFace : layerOf.earth;
            picture = (this.#wear[at] as number) > 2 ? layerOf.cracked : whole;
        } else if (ground === Ground.rubble) {
            picture = layerOf.rubble;
        } else if (this.#groundAt(at - columns) >= Ground.stone) {
            picture = layerOf.shaded;
        } else if (ground === Ground.paving) {
            picture = layerOf.paving;
        } else {
            picture = Math.random() < 0.15 ? layerOf.worn : layerOf.floor;
        }
        this.pictures[at] = picture;
    }
}
