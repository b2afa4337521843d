import { Vec2 } from "scree";
import type { Input } from "../game.js";
import { Button, Buttons } from "./buttons.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPad, listenToStick } from "./touch.js";

/** The keyboard and the touch controls, as one input. */
export class Controls {
    readonly #buttons = new Buttons();
    readonly #tilt = new Vec2();
    readonly #input: Input = { move: new Vec2(), act: false, blast: false };

    constructor(stage: HTMLElement) {
        listenToKeys(this.#buttons);
        listenToStick(stage, document.getElementById("stick") as HTMLElement, this.#tilt);
        for (const id of ["act", "blast"] as const) {
            listenToPad(document.getElementById(id) as HTMLElement, this.#buttons, Button[id]);
        }
    }

    /** Call it once a step. */
    read(): Input {
        const down = this.#buttons.take();
        const input = this.#input;
        input.move.x =
            Math.sign(down & Button.right) - Math.sign(down & Button.left) || this.#tilt.x;
        input.move.y = Math.sign(down & Button.down) - Math.sign(down & Button.up) || this.#tilt.y;
        input.act = (down & Button.act) !== 0;
        input.blast = (down & Button.blast) !== 0;
        return input;
    }
}
