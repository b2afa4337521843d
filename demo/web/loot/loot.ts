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
import { Batch, Scene } from "../draw/scene.js";
import { dt, type Game, type Input, tileSide } from "../game.js";
import { makeLevel } from "./level.js";

const lifetime = 4;
const runSpeed = 220;
const jumpSpeed = 470;
const gravity = 980;
/** A blast goes on for this many steps after its button is let go, so that a tap is a whole one. */
const blastSteps = 12;

/** A player among fountains of loot. */
export class Loot implements Game {
    readonly world: World;
    readonly scene: Scene;
    readonly center = new Vec2();
    readonly health = 1;
    readonly charge = 1;

    readonly #player = new MoveResult();
    readonly #items: Batch;
    readonly #runner = new Batch(1);
    readonly #camera = new Vec2();
    readonly #fountains: readonly Vec2[];
    readonly #kinds: readonly number[];
    readonly #body: number;
    readonly #magnet: number;
    readonly #velocity = new Vec2();
    readonly #motion = new Vec2();
    readonly #options = new MoveOptions();
    readonly #events = new List<ItemEvent>();
    readonly #newItems;
    #collected = 0;
    #blastLeft = 0;

    constructor(private readonly count: number) {
        const { map, cells, fountains } = makeLevel();
        const { width, height } = map.bounds();
        this.world = new World(map);
        map.free();
        this.#items = new Batch(count);
        this.scene = new Scene(width, height, [this.#items, this.#runner]);
        this.scene.cells.set(cells);
        this.#runner.dress(0, "runner", 28);
        this.#newItems = {
            count: 0,
            centers: new Float32Array(2 * count),
            velocities: new Float32Array(2 * count),
            kinds: new Uint32Array(count),
        };
        this.#fountains = fountains;
        this.#kinds = (["gold", "ruby", "ice"] as const).map((sprite, index) => {
            const kind = this.world.addItemKind({
                size: { x: 2, y: 2 },
                bounce: 0.3 + 0.2 * index,
                friction: 0.9,
                lifetime,
                pickupDelay: 0.5,
            });
            return this.#items.dress(kind, sprite, count < 50_000 ? 3 : 1.5);
        });
        const box = { position: { x: 1344, y: 548 }, size: { x: 12, y: 28 } };
        this.#body = this.world.addBody({ box });
        boxCenter(box, this.center);
        this.#magnet = this.world.addMagnet({ pullRange: 64 });
        this.#options.floorSnap = 6;

        // A lifetime is played first, so that the loot is of every age and ends evenly.
        const steps = 60;
        for (let step = 0; step < steps; step++) {
            this.#spout(Math.floor(count / steps));
            this.world.step(lifetime / steps);
        }
    }

    advance(input: Input): void {
        this.#walk(input);
        this.world.setMagnetCenter(this.#magnet, boxCenter(this.#player.box, this.center));
        this.#blastLeft = input.blast ? blastSteps : Math.max(0, this.#blastLeft - 1);
        if (this.#blastLeft > 0) {
            this.world.blastItems(this.center, 260, 60);
        }
        this.world.step(dt);
        this.world.itemEvents(this.#events);
        for (let index = 0; index < this.#events.length; index++) {
            this.#collected += this.#events.get(index).type === "collected" ? 1 : 0;
        }
        this.#spout(this.count - this.world.itemCount);
    }

    /** Shows the level's whole height, and on a narrow screen still most of a room. */
    compose(screen: Vec2, player: Vec2, alpha: number): void {
        const height = this.scene.rows * tileSide;
        // On an upright phone, the floor must be above the thumbs.
        const below = screen.x < screen.y ? 120 : 0;
        const zoom = Math.min(Math.max(screen.y - below, 1) / (height + 80), screen.x / 440);
        this.#camera.x = player.x;
        this.#camera.y = height / 2 + tileSide + below / 2 / zoom;
        this.scene.aim(this.#camera, screen, zoom);
        this.#items.count = this.world.readItems(this.scene.sight, this.#items.columns, alpha);
        this.#runner.count = 0;
        this.#runner.add(0, player);
    }

    score(): string {
        return `${this.#collected} collected`;
    }

    figures(): string {
        return `${this.world.itemCount} items, ${this.#items.count} in sight`;
    }

    #walk(input: Input): void {
        const velocity = this.#velocity;
        const jump = input.act || input.move.y < -0.7;
        velocity.x = input.move.x * runSpeed;
        velocity.y = jump && this.#player.onFloor ? -jumpSpeed : velocity.y + gravity * dt;
        this.#motion.x = velocity.x * dt;
        this.#motion.y = velocity.y * dt;
        this.#options.dropThrough = input.move.y > 0.7;
        this.world.moveBody(this.#body, this.#motion, this.#options, this.#player);
        clipVelocity(velocity, this.#player, velocity);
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
