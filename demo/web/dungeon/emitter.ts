import type { ItemKindId, Vec2, World } from "scree";

/** Gathers new items, and adds them in one call. */
export class Emitter {
    readonly #items;

    constructor(
        private readonly world: World,
        private readonly capacity: number,
    ) {
        this.#items = {
            count: 0,
            centers: new Float32Array(2 * capacity),
            velocities: new Float32Array(2 * capacity),
            kinds: new Uint32Array(capacity),
        };
    }

    /** Spreads `count` items evenly over an arc of `degrees`, whose middle is along `aim`. */
    fan(
        kind: ItemKindId,
        count: number,
        from: Vec2,
        aim: Vec2,
        degrees: number,
        speed: number,
    ): void {
        const items = this.#items;
        const middle = Math.atan2(aim.y, aim.x);
        for (let index = 0; index < count; index++) {
            const angle = middle + (((index + 0.5) / count - 0.5) * degrees * Math.PI) / 180;
            items.centers[2 * items.count] = from.x;
            items.centers[2 * items.count + 1] = from.y;
            items.velocities[2 * items.count] = Math.cos(angle) * speed;
            items.velocities[2 * items.count + 1] = Math.sin(angle) * speed;
            items.kinds[items.count++] = kind;
            if (items.count === this.capacity) {
                this.flush();
            }
        }
    }

    flush(): void {
        this.world.addItems(this.#items);
        this.#items.count = 0;
    }
}
