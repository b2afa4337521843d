// Usage: node loot_frame.js SAVE_FILE. Prints the seconds that a frame takes, a line a sample.

import { readFileSync } from "node:fs";
import { TileMap, World } from "scree";
import { Grid, stepArray, stepObjects } from "./plain_loops.js";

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

const centers = new Float32Array(2 * count);
const velocities = new Float32Array(2 * count);
start.readItems(extent, { centers, velocities });

for (let sample = 0; sample < samples; sample++) {
    const world = restored();
    const sprites = { centers: new Float32Array(2 * count), kinds: new Uint32Array(count) };
    report("scree", () => {
        world.step(1 / 60);
        if (world.readItems(extent, sprites) !== count) {
            throw new Error("some items were not read");
        }
    });
    world.free();

    // Literals, whose numbers the engine stores in place. A class field would box each new value.
    const items = Array.from({ length: count }, (_, i) => ({
        x: centers[2 * i] as number,
        y: centers[2 * i + 1] as number,
        vx: velocities[2 * i] as number,
        vy: velocities[2 * i + 1] as number,
    }));
    const array = Float32Array.from(items.flatMap(({ x, y, vx, vy }) => [x, y, vx, vy]));
    report("plain objects", () => stepObjects(items, grid));
    report("plain typed array", () => stepArray(array, grid));
}
