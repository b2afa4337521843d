// A keep with a doorway in each side, amid halls of pillars. Each quarter mirrors the others.

import { Tile, TileMap, type Vec2 } from "scree";
import { tileSide } from "../game.js";

export const columns = 160;
export const rows = 120;
export const middle: Vec2 = { x: (columns / 2) * tileSide, y: (rows / 2) * tileSide };
/** In cells from the middle: the keep's walls, and how far its doorways reach to each side. */
export const keep = { x: 15, y: 10, doorway: 3 } as const;

/** The tiles' tags. */
export const Ground = { floor: 0, paving: 1, rubble: 2, stone: 3, earth: 4 } as const;
export const rubble = Tile.withTag(Tile.empty, Ground.rubble);
const paving = Tile.withTag(Tile.empty, Ground.paving);
const stone = Tile.withTag(Tile.solid, Ground.stone);
const earth = Tile.withTag(Tile.solid, Ground.earth);

/** The caller frees it. */
export function makeMap(): TileMap {
    const bounds = { first: { column: 0, row: 0 }, width: columns, height: rows };
    const map = new TileMap(bounds, { x: tileSide, y: tileSide });
    const fill = (tile: Tile, x: number, y: number, width: number, height: number): void => {
        for (const column of [columns / 2 + x, columns / 2 - x - width]) {
            for (const row of [rows / 2 + y, rows / 2 - y - height]) {
                map.fill({ first: { column, row }, width, height }, tile);
            }
        }
    };
    fill(stone, 0, 0, columns / 2, rows / 2);
    fill(Tile.empty, 0, 0, columns / 2 - 2, rows / 2 - 2);
    for (let x = 5; x < columns / 2 - 6; x += 9) {
        for (let y = 6; y < rows / 2 - 6; y += 9) {
            const mound = (x + 2 * y) % 4 === 0;
            fill(mound ? earth : stone, x, y, mound ? 5 : 2, mound ? 3 : 2);
        }
    }
    fill(stone, 7, 24, 18, 2);
    fill(stone, 41, 8, 2, 18);

    fill(Tile.empty, 0, 0, keep.x + 7, keep.y + 7);
    fill(stone, 0, 0, keep.x + 1, keep.y + 1);
    fill(paving, 0, 0, keep.x, keep.y);
    fill(paving, 0, keep.y, keep.doorway, 1);
    fill(paving, keep.x, 0, 1, keep.doorway);
    // Digging through a corner lets the player out, and the horde in.
    fill(earth, keep.x - 2, keep.y - 3, 3, 4);
    fill(earth, keep.x - 5, keep.y - 1, 6, 2);
    fill(earth, 0, 4, 3, 2);
    return map;
}
