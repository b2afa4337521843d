import {
    boxCenter,
    clipVelocity,
    type ItemEvent,
    List,
    MoveOptions,
    MoveResult,
    Vec2,
    World,
} from "scree";
import { makeLevel } from "./level.js";

export const itemCount = 200_000;
export const dt = 1 / 60;

const lifetime = 4;
const runSpeed = 220;
const jumpSpeed = 470;
const gravity = 980;

export interface Input {
    /** -1, 0 or 1. */
    run: number;
    jump: boolean;
    drop: boolean;
    blast: boolean;
}

/** A player among fountains of loot. A frame reuses all its objects, so it makes no garbage. */
export class Game {
    readonly world: World;
    readonly player = new MoveResult();
    readonly center = new Vec2();
    collected = 0;

    readonly #fountains: readonly Vec2[];
    readonly #kinds: readonly number[];
    readonly #body: number;
    readonly #magnet: number;
    readonly #velocity = new Vec2();
    readonly #motion = new Vec2();
    readonly #options = new MoveOptions();
    readonly #events = new List<ItemEvent>();
    readonly #newItems = {
        count: 0,
        centers: new Float32Array(2 * itemCount),
        velocities: new Float32Array(2 * itemCount),
        kinds: new Uint32Array(itemCount),
    };

    constructor() {
        const { map, fountains } = makeLevel();
        this.world = new World(map);
        this.#fountains = fountains;
        this.#kinds = [0.3, 0.5, 0.7].map((bounce) =>
            this.world.addItemKind({
                size: { x: 2, y: 2 },
                bounce,
                friction: 0.9,
                lifetime,
                pickupDelay: 0.5,
            }),
        );
        this.#body = this.world.addBody({
            box: { position: { x: 64, y: 540 }, size: { x: 12, y: 28 } },
        });
        this.#magnet = this.world.addMagnet({ pullRange: 64 });
        this.#options.floorSnap = 6;

        // A lifetime is played first, so that the loot is of every age and ends evenly.
        const steps = 60;
        for (let step = 0; step < steps; step++) {
            this.#spout(Math.floor(itemCount / steps));
            this.world.step(lifetime / steps);
        }
    }

    advance(input: Input): void {
        this.#walk(input);
        this.world.setMagnetCenter(this.#magnet, boxCenter(this.player.box, this.center));
        if (input.blast) {
            this.world.blastItems(this.center, 260, 60);
        }
        this.world.step(dt);
        this.world.itemEvents(this.#events);
        for (let index = 0; index < this.#events.length; index++) {
            this.collected += this.#events.get(index).type === "collected" ? 1 : 0;
        }
        this.#spout(itemCount - this.world.itemCount);
    }

    #walk(input: Input): void {
        const velocity = this.#velocity;
        velocity.x = input.run * runSpeed;
        velocity.y = input.jump && this.player.onFloor ? -jumpSpeed : velocity.y + gravity * dt;
        this.#motion.x = velocity.x * dt;
        this.#motion.y = velocity.y * dt;
        this.#options.dropThrough = input.drop;
        this.world.moveBody(this.#body, this.#motion, this.#options, this.player);
        clipVelocity(velocity, this.player, velocity);
    }

    #spout(count: number): void {
        const { centers, velocities, kinds } = this.#newItems;
        for (let index = 0; index < count; index++) {
            // Like kinds are added together, which is the fastest way.
            kinds[index] = this.#kinds[Math.floor((index * this.#kinds.length) / count)] as number;
            const fountain = this.#fountains[
                Math.floor(Math.random() * this.#fountains.length)
            ] as Vec2;
            const angle = (Math.random() - 0.5) * 1.2;
            const speed = 350 + Math.random() * 400;
            centers[2 * index] = fountain.x;
            centers[2 * index + 1] = fountain.y;
            velocities[2 * index] = Math.sin(angle) * speed;
            velocities[2 * index + 1] = -Math.cos(angle) * speed;
        }
        this.#newItems.count = count;
        this.world.addItems(this.#newItems);
    }
}
