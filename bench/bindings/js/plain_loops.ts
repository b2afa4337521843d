// The reference of the `loot` scene, in the two ways that a game in JavaScript would hold its items.
// Both follow step_loot in references.cpp.

import { type ReadonlyTileMap, Tile } from "scree";

const dt = 1 / 60;
const tile = 16;
const halfSize = 2;
const gravity = 980;
const maxFallSpeed = 1200;

/** Without a branch, like C++'s copysign, which makes the loops a fifth faster. */
const leadingEdge = (speed: number): number => halfSize - 2 * halfSize * +(speed < 0);

/** A solid row is added under the map, so that no probe needs a check of the bounds. */
export class Grid {
    readonly width: number;
    readonly solid: Uint8Array;

    constructor(tiles: ReadonlyTileMap) {
        const { width, height } = tiles.bounds();
        this.width = width;
        this.solid = new Uint8Array(width * (height + 1)).map((_, at) => {
            const cell = { column: at % width, row: Math.floor(at / width) };
            return cell.row < height && Tile.isEmpty(tiles.get(cell)) ? 0 : 1;
        });
    }
}

const cellOf = (coordinate: number): number => (coordinate * (1 / tile)) | 0;

export interface Item {
    x: number;
    y: number;
    vx: number;
    vy: number;
}

const batch = 1024;
const blocked = new Int32Array(batch);

export function stepObjects(items: readonly Item[], { solid, width }: Grid): void {
    for (let first = 0; first < items.length; first += batch) {
        const end = Math.min(first + batch, items.length);
        let count = 0;
        for (let i = first; i < end; i++) {
            const item = items[i] as Item;
            item.vy = Math.min(item.vy + gravity * dt, maxFallSpeed);
            item.x += item.vx * dt;
            item.y += item.vy * dt;
            const row = cellOf(item.y + leadingEdge(item.vy));
            blocked[count] = i;
            count += solid[row * width + cellOf(item.x + leadingEdge(item.vx))] as number;
        }
        for (let at = 0; at < count; at++) {
            const item = items[blocked[at] as number] as Item;
            const fromY = item.y - item.vy * dt;
            if (solid[cellOf(fromY) * width + cellOf(item.x + leadingEdge(item.vx))] !== 0) {
                item.x -= item.vx * dt;
                item.vx *= -0.5;
            }
            if (solid[cellOf(item.y + leadingEdge(item.vy)) * width + cellOf(item.x)] !== 0) {
                item.y = fromY;
                item.vy *= -0.5;
            }
        }
    }
}

/** `items` holds x, y, vx and vy for each. */
export function stepArray(items: Float32Array, { solid, width }: Grid): void {
    for (let first = 0; first < items.length; first += 4 * batch) {
        const end = Math.min(first + 4 * batch, items.length);
        let count = 0;
        for (let i = first; i < end; i += 4) {
            const vx = items[i + 2] as number;
            const vy = Math.min((items[i + 3] as number) + gravity * dt, maxFallSpeed);
            const x = (items[i] as number) + vx * dt;
            const y = (items[i + 1] as number) + vy * dt;
            items[i] = x;
            items[i + 1] = y;
            items[i + 3] = vy;
            blocked[count] = i;
            count += solid[
                cellOf(y + leadingEdge(vy)) * width + cellOf(x + leadingEdge(vx))
            ] as number;
        }
        for (let at = 0; at < count; at++) {
            const i = blocked[at] as number;
            let x = items[i] as number;
            const y = items[i + 1] as number;
            const vx = items[i + 2] as number;
            const vy = items[i + 3] as number;
            if (solid[cellOf(y - vy * dt) * width + cellOf(x + leadingEdge(vx))] !== 0) {
                x -= vx * dt;
                items[i] = x;
                items[i + 2] = vx * -0.5;
            }
            if (solid[cellOf(y + leadingEdge(vy)) * width + cellOf(x)] !== 0) {
                items[i + 1] = y - vy * dt;
                items[i + 3] = vy * -0.5;
            }
        }
    }
}
