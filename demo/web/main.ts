// The frame loop. An error ends it, and the script in index.html says why.

import { Vec2 } from "scree";
import { Display } from "./draw/display.js";
import { Dungeon } from "./dungeon/dungeon.js";
import { dt, type Game } from "./game.js";
import { announce, showFigures, showPlaying } from "./hud.js";
import { Controls } from "./input/controls.js";
import { Loot } from "./loot/loot.js";
import { Menu } from "./menu.js";

const stepLength = 1000 * dt;
/** For how many steps a game that is over stays on the screen. */
const mourning = 4 / dt;

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const display = new Display(canvas);
const controls = new Controls(canvas);
const menu = new Menu(canvas);

/** One play of a game, at a fixed step. */
class Round {
    readonly settings = menu.settings;
    readonly game: Game = new { dungeon: Dungeon, loot: Loot }[this.settings.game](
        this.settings.count,
    );
    stepsSinceOver = 0;
    /** In milliseconds, smoothed. */
    stepTime = 0;

    readonly #previous = { ...this.game.center };
    readonly #player = new Vec2();
    #simulatedUntil = 0;

    play(now: number): void {
        const { game } = this;
        // A slow machine runs slowly, rather than fall ever further behind.
        this.#simulatedUntil = Math.max(this.#simulatedUntil, now - 4 * stepLength);
        for (; this.#simulatedUntil < now; this.#simulatedUntil += stepLength) {
            this.#previous.x = game.center.x;
            this.#previous.y = game.center.y;
            const start = performance.now();
            game.advance(controls.read());
            this.stepTime += (performance.now() - start - this.stepTime) / 20;
            this.stepsSinceOver += game.health === 0 ? 1 : 0;
        }
        const alpha = Math.max(0, 1 - (this.#simulatedUntil - now) / stepLength);
        this.#player.x = this.#previous.x + (game.center.x - this.#previous.x) * alpha;
        this.#player.y = this.#previous.y + (game.center.y - this.#previous.y) * alpha;
        game.compose(display.fit(), this.#player, alpha);
        display.draw(game.scene);
    }
}

let round = new Round();
let shownTenth = -1;

function update(now: number): void {
    if (round.settings !== menu.settings || round.stepsSinceOver > mourning) {
        round.game.world.free();
        round = new Round();
    }
    // The game waits while the player cannot see it.
    if (!display.lost) {
        round.play(now);
    }
    if (shownTenth !== Math.floor(now / 100)) {
        shownTenth = Math.floor(now / 100);
        showFigures(round.game, round.stepTime);
        const ending = round.game.health === 0 ? `Overrun! ${round.game.score()}.` : "";
        announce(display.lost ? "Paused until the browser gives the graphics back." : ending);
    }
}

function frame(now: number): void {
    try {
        update(now);
        showPlaying();
    } catch (cause) {
        // Thrown anew, since the page knows the loop's errors by this file's name.
        throw new Error(cause instanceof Error ? cause.message : String(cause), { cause });
    }
    requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
