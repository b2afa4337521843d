import { Vec2 } from "scree";
import { Renderer } from "./renderer.js";
import type { Scene } from "./scene.js";

/** The canvas and its context, which the browser may take away and give back at any time. */
export class Display {
    readonly #gl: WebGL2RenderingContext;
    readonly #size = new Vec2();
    #renderer: Renderer | undefined;

    constructor(private readonly canvas: HTMLCanvasElement) {
        const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
        if (gl === null) {
            throw new DOMException(
                "This page needs WebGL 2, which this browser does not offer.",
                "NotSupportedError",
            );
        }
        this.#gl = gl;
        canvas.addEventListener("webglcontextlost", (event) => {
            event.preventDefault(); // Asks for it back.
            this.#renderer = undefined;
        });
    }

    get lost(): boolean {
        return this.#gl.isContextLost();
    }

    /** Gives the canvas one pixel for each of the screen's. Returns its size in CSS pixels. */
    fit(): Vec2 {
        const { canvas } = this;
        this.#size.x = Math.max(canvas.clientWidth, 1);
        this.#size.y = Math.max(canvas.clientHeight, 1);
        const width = Math.round(this.#size.x * devicePixelRatio);
        const height = Math.round(this.#size.y * devicePixelRatio);
        if (canvas.width !== width || canvas.height !== height) {
            canvas.width = width;
            canvas.height = height;
        }
        return this.#size;
    }

    draw(scene: Scene): void {
        try {
            this.#renderer ??= new Renderer(this.#gl);
            this.#renderer.draw(scene);
        } catch (error) {
            // Setting up fails if the context goes meanwhile. It is done again on its return.
            if (!this.lost) {
                throw error;
            }
        }
    }
}
