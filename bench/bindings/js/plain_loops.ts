// The reference of the `loot` scene, in the two ways that a game in JavaScript would hold its items.
// Both follow step_loot in references.cpp line by line.

import { type ReadonlyTileMap, Tile, type Vec2 } from "scree";

const dt = 1 / 60;
const tile = 16;
const halfSize = 2;
const gravity = 980;
const maxFallSpeed = 1200;
const pullRangeSquared = 30_000;
const chaseSpeed = 600;

/** Without a branch, like C++'s copysign, which makes the loops a fifth faster. */
const leadingEdge = (speed: number): number => halfSize - 2 * halfSize * +(speed < 0);

export class Grid {
    readonly width: number;
    readonly height: number;
    readonly solid: Uint8Array;

    constructor(tiles: ReadonlyTileMap) {
        const { width, height } = tiles.bounds();
        this.width = width;
        this.height = height;
        this.solid = new Uint8Array(width * height).map((_, at) =>
            Tile.isEmpty(tiles.get({ column: at % width, row: Math.floor(at / width) })) ? 0 : 1,
        );
    }

    isSolidAt(x: number, y: number): boolean {
        const column = (x * (1 / tile)) | 0;
        const row = (y * (1 / tile)) | 0;
        return (
            column >= 0 &&
            row >= 0 &&
            column < this.width &&
            row < this.height &&
            this.solid[row * this.width + column] !== 0
        );
    }
}

export interface Item {
    x: number;
    y: number;
    vx: number;
    vy: number;
    chasing: boolean;
}

export function stepObjects(items: readonly Item[], grid: Grid, player: Vec2): void {
    for (let i = 0; i < items.length; i++) {
        const item = items[i] as Item;
        const dx = player.x - item.x;
        const dy = player.y - item.y;
        const distanceSquared = dx * dx + dy * dy;
        if (distanceSquared < pullRangeSquared) {
            item.chasing = true;
        }
        if (item.chasing) {
            const scale = distanceSquared > 0 ? (chaseSpeed * dt) / Math.sqrt(distanceSquared) : 0;
            item.x += dx * scale;
            item.y += dy * scale;
            continue;
        }
        item.vy = Math.min(item.vy + gravity * dt, maxFallSpeed);
        const x = item.x + item.vx * dt;
        if (grid.isSolidAt(x + leadingEdge(item.vx), item.y)) {
            item.vx *= -0.5;
        } else {
            item.x = x;
        }
        const y = item.y + item.vy * dt;
        if (grid.isSolidAt(item.x, y + leadingEdge(item.vy))) {
            item.vy *= -0.5;
        } else {
            item.y = y;
        }
    }
}

export interface Arrays {
    readonly centers: Float32Array;
    readonly velocities: Float32Array;
    readonly chasing: Uint8Array;
}

export function stepArrays(arrays: Arrays, grid: Grid, player: Vec2): void {
    const { centers, velocities, chasing } = arrays;
    for (let i = 0; i < chasing.length; i++) {
        let x = centers[2 * i] as number;
        const y = centers[2 * i + 1] as number;
        const dx = player.x - x;
        const dy = player.y - y;
        const distanceSquared = dx * dx + dy * dy;
        if (distanceSquared < pullRangeSquared) {
            chasing[i] = 1;
        }
        if (chasing[i] !== 0) {
            const scale = distanceSquared > 0 ? (chaseSpeed * dt) / Math.sqrt(distanceSquared) : 0;
            centers[2 * i] = x + dx * scale;
            centers[2 * i + 1] = y + dy * scale;
            continue;
        }
        const vx = velocities[2 * i] as number;
        let vy = Math.min((velocities[2 * i + 1] as number) + gravity * dt, maxFallSpeed);
        if (grid.isSolidAt(x + vx * dt + leadingEdge(vx), y)) {
            velocities[2 * i] = vx * -0.5;
        } else {
            x += vx * dt;
            centers[2 * i] = x;
        }
        if (grid.isSolidAt(x, y + vy * dt + leadingEdge(vy))) {
            vy *= -0.5;
        } else {
            centers[2 * i + 1] = y + vy * dt;
        }
        velocities[2 * i + 1] = vy;
    }
}
