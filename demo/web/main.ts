import { Box } from "scree";
import { dt, Game, type Input, itemCount } from "./game.js";
import { tileSide } from "./level.js";
import { Renderer } from "./renderer.js";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const status = document.querySelector("output") as HTMLOutputElement;
const gl = canvas.getContext("webgl2", { antialias: false });
if (gl === null) {
    status.value = "This page needs WebGL 2, which this browser does not offer.";
    throw new Error(status.value);
}

const game = new Game();
const renderer = new Renderer(gl, game.world.tiles);
const bounds = game.world.tiles.bounds();
const sprites = { centers: new Float32Array(2 * itemCount), kinds: new Uint32Array(itemCount) };
const view = new Box();

// A key that goes down and up between two frames still counts in the next.
const held = new Set<string>();
const tapped = new Set<string>();
addEventListener("keydown", ({ code }) => {
    held.add(code);
    tapped.add(code);
});
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());

const input: Input = { run: 0, jump: false, drop: false, blast: false };
const isDown = (code: string): boolean => held.has(code) || tapped.has(code);

function readKeys(): Input {
    const [left, right] = [
        isDown("ArrowLeft") || isDown("KeyA"),
        isDown("ArrowRight") || isDown("KeyD"),
    ];
    input.run = Number(right) - Number(left);
    input.jump = isDown("Space") || isDown("ArrowUp") || isDown("KeyW");
    input.drop = isDown("ArrowDown") || isDown("KeyS");
    input.blast = isDown("KeyX");
    tapped.clear();
    return input;
}

/** The level's whole height, and as much of its width around the player as fits. */
function follow(): void {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (canvas.width !== width || canvas.height !== height) {
        [canvas.width, canvas.height] = [width, height];
    }
    view.size.y = bounds.height * tileSide;
    view.size.x = (view.size.y * Math.max(width, 1)) / Math.max(height, 1);
    const furthest = bounds.width * tileSide - view.size.x;
    view.position.x = Math.max(0, Math.min(game.center.x - view.size.x / 2, furthest));
}

let simulatedUntil = performance.now();
let shownAt = 0;
let stepTime = 0;

function frame(now: number): void {
    // A slow machine runs slowly, rather than fall ever further behind.
    simulatedUntil = Math.max(simulatedUntil, now - 4000 * dt);
    for (; simulatedUntil < now; simulatedUntil += 1000 * dt) {
        const start = performance.now();
        game.advance(readKeys());
        stepTime += (performance.now() - start - stepTime) / 20;
    }
    follow();
    const alpha = Math.max(0, 1 - (simulatedUntil - now) / (1000 * dt));
    const inSight = game.world.readItems(view, sprites, alpha);
    renderer.draw(view, sprites, inSight, game.player.box);

    if (now - shownAt > 100) {
        shownAt = now;
        status.value =
            `${game.world.itemCount} items, ${inSight} in sight, ${game.collected} collected. ` +
            `Physics ${stepTime.toFixed(1)} ms. At ${game.center.x.toFixed()}, ${game.center.y.toFixed()}.`;
    }
    requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
