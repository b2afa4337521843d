// What a game hands to the renderer. It holds no GL object, so it outlives a lost context.

import { Box, Vec2 } from "scree";
import { layerOf, type Sprite } from "./art.js";

export const maxKinds = 16;

/** How a sprite answers its velocity. One that waddles also flashes when it is knocked back. */
export const Pose = { still: 0, points: 1, spins: 2, waddles: 3 } as const;

/** Sprites of one draw call. What `readItems` or `readBodies` fills goes to the GPU as it is. */
export class Batch {
    readonly columns: {
        readonly centers: Float32Array;
        readonly kinds: Uint32Array;
        readonly velocities?: Float32Array;
    };
    /** For each kind: its layer of the atlas, its side in the world's units, and its pose. */
    readonly looks = new Float32Array(3 * maxKinds);
    count = 0;

    /** Only a batch that is `posed` holds velocities. */
    constructor(capacity: number, posed = false) {
        this.columns = {
            centers: new Float32Array(2 * capacity),
            kinds: new Uint32Array(capacity),
            velocities: posed ? new Float32Array(2 * capacity) : undefined,
        };
    }

    /** Returns the kind. */
    dress(kind: number, sprite: Sprite, side: number, pose: number = Pose.still): number {
        this.looks.set([layerOf[sprite], side, pose], 3 * kind);
        return kind;
    }

    add(kind: number, center: Vec2): void {
        this.columns.centers[2 * this.count] = center.x;
        this.columns.centers[2 * this.count + 1] = center.y;
        this.columns.kinds[this.count++] = kind;
    }
}

export class Scene {
    /** The part of the world that fills the screen. */
    readonly view = new Box();
    /** The view and a margin, since a sprite is larger than its body. */
    readonly sight = new Box();
    /** The view is brightest here. */
    readonly light = new Vec2();
    /** From 0 to 1: how dark it is far from the light, and how red. */
    gloom = 0;
    pain = 0;
    /** Each cell's layer of the atlas, row by row. The outermost cells go on for ever. */
    readonly cells: Uint8Array;

    constructor(
        readonly columns: number,
        readonly rows: number,
        /** Back to front. */
        readonly batches: readonly Batch[],
    ) {
        this.cells = new Uint8Array(columns * rows);
    }

    /** `zoom` is in CSS pixels to the world's unit. */
    aim(center: Vec2, screen: Vec2, zoom: number): void {
        const { view, sight } = this;
        view.size.x = screen.x / zoom;
        view.size.y = screen.y / zoom;
        view.position.x = center.x - view.size.x / 2;
        view.position.y = center.y - view.size.y / 2;
        sight.size.x = view.size.x + 16;
        sight.size.y = view.size.y + 16;
        sight.position.x = view.position.x - 8;
        sight.position.y = view.position.y - 8;
    }
}
