// Usage: node loot_frame.js SAVE_FILE. Prints the seconds that a frame takes, a line a sample.

import { readFileSync } from "node:fs";
import { TileMap, World } from "scree";
import { type Arrays, Grid, stepArrays, stepObjects } from "./plain_loops.js";

const frames = 180;
const samples = 7;
const save = readFileSync(process.argv[2] ?? "");

function restored(): World {
    const world = new World(TileMap.fromText(".", { x: 16, y: 16 }));
    world.restore(save);
    return world;
}

function report(name: string, frame: () => void): void {
    frame();
    const start = performance.now();
    for (let count = 0; count < frames; count++) {
        frame();
    }
    console.log(`JavaScript ${name}\t${(performance.now() - start) / 1000 / frames}`);
}

const start = restored();
const count = start.itemCount;
const extent = start.extent();
const grid = new Grid(start.tiles);
const player = { x: grid.width * 8, y: grid.height * 8 };

function firstFrame(): Arrays {
    const centers = new Float32Array(2 * count);
    const velocities = new Float32Array(2 * count);
    start.readItems(extent, { centers, velocities });
    return { centers, velocities, chasing: new Uint8Array(count) };
}

for (let sample = 0; sample < samples; sample++) {
    const world = restored();
    const sprites = { centers: new Float32Array(2 * count), kinds: new Uint32Array(count) };
    report("scree", () => {
        world.step(1 / 60);
        if (world.readItems(extent, sprites) < count * 0.98) {
            throw new Error("more than the magnet has taken items");
        }
    });
    world.free();

    const arrays = firstFrame();
    // Literals, whose numbers the engine stores in place. A class field would box each new value.
    const items = Array.from({ length: count }, (_, i) => ({
        x: arrays.centers[2 * i] as number,
        y: arrays.centers[2 * i + 1] as number,
        vx: arrays.velocities[2 * i] as number,
        vy: arrays.velocities[2 * i + 1] as number,
        chasing: false,
    }));
    report("plain objects", () => stepObjects(items, grid, player));
    report("plain typed arrays", () => stepArrays(arrays, grid, player));
}
