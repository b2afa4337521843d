import { type ItemHit, type ItemKindId, List, Vec2, type World } from "scree";
import { type Batch, Pose } from "../draw/scene.js";
import type { Emitter } from "./emitter.js";
import type { Horde } from "./horde.js";
import { enemyLayers } from "./layers.js";

/** The player's shots. All but the blast fire by themselves, and more of them with each level. */
export class Weapons {
    readonly #bolt: ItemKindId;
    readonly #missile: ItemKindId;
    readonly #blade: ItemKindId;
    readonly #wave: ItemKindId;
    readonly #spark: ItemKindId;
    readonly #hits = new List<ItemHit>();
    readonly #aim = new Vec2();
    #steps = 0;

    constructor(
        private readonly world: World,
        private readonly horde: Horde,
        private readonly emitter: Emitter,
        items: Batch,
    ) {
        const shot = { hits: enemyLayers, onTerrain: "end" } as const;
        const bolt = world.addItemKind({ ...shot, pierce: 4, lifetime: 1 });
        const missile = world.addItemKind({
            ...shot,
            lifetime: 3,
            turnRate: 6,
            homingRange: 200,
            acceleration: 240,
            maxSpeed: 320,
        });
        const blade = world.addItemKind({
            hits: enemyLayers,
            size: { x: 10, y: 10 },
            bounce: 1,
            friction: 0,
            pierce: 24,
            rehitAfter: 0.3,
            lifetime: 5,
        });
        const wave = world.addItemKind({ onTerrain: "end", lifetime: 0.3 });
        const spark = world.addItemKind({ drag: 7, lifetime: 0.22, pickupDelay: 1 });
        this.#bolt = items.dress(bolt, "bolt", 22, Pose.points);
        this.#missile = items.dress(missile, "missile", 16, Pose.points);
        this.#blade = items.dress(blade, "blade", 18, Pose.spins);
        this.#wave = items.dress(wave, "wave", 24, Pose.points);
        this.#spark = items.dress(spark, "spark", 8);
    }

    fire(from: Vec2, level: number): void {
        const { emitter } = this;
        const step = this.#steps++;
        if (step % 10 !== 0 || !this.horde.aim(320, this.#aim)) {
            return;
        }
        const bolts = 1 + (level >> 1);
        emitter.fan(this.#bolt, bolts, from, this.#aim, 9 * bolts, 440);
        if (step % 40 === 0) {
            emitter.fan(this.#missile, 2 + (level >> 1), from, this.#aim, 300, 110);
        }
        if (step % 60 === 0) {
            emitter.fan(this.#blade, 1 + ((level + 1) >> 1), from, this.#aim, 200, 230);
        }
    }

    blast(from: Vec2): void {
        this.horde.burst(from, 60, 3, 0);
        this.horde.burst(from, 170, 0, 380);
        this.emitter.fan(this.#wave, 72, from, this.#aim, 360, 560);
    }

    /** After each step. */
    takeHits(): void {
        // Or enough shots would hold off the toughest horde for ever.
        const knock = 120 / this.horde.toughness;
        this.world.itemHits(this.#hits);
        for (let index = 0; index < this.#hits.length; index++) {
            const { kind, body, center, velocity } = this.#hits.get(index);
            if (kind === this.#missile) {
                this.horde.burst(center, 12, 1, 1.4 * knock);
                this.emitter.fan(this.#spark, 7, center, velocity, 360, 170);
            } else {
                this.horde.strike(body, 1, velocity, knock);
            }
        }
    }
}
