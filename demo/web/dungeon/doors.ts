import { type BodyId, MoveResult, Vec2, type World } from "scree";
import { Batch } from "../draw/scene.js";
import { dt, tileSide } from "../game.js";
import { doorLayer } from "./layers.js";
import { keep, middle } from "./level.js";

/** For how many steps they stay so, if left alone. */
const stay = { open: 9 / dt, shut: 3 / dt };
/** A leaf is this long, and slides as far, by one unit a step. */
const span = keep.doorway * tileSide;
const [panel, post] = [0, 1];

/** Half a door: a solid that slides into the wall. */
interface Leaf {
    readonly body: BodyId;
    /** The middle of its doorway. */
    readonly origin: Vec2;
    /** The way that it opens. */
    readonly way: Vec2;
    gap: number;
}

/** The keep's four doors. They dam the horde up, and let it burst in. */
export class Doors {
    readonly batch = new Batch(8 * (keep.doorway + 1));

    readonly #leaves: Leaf[] = [];
    readonly #point = new Vec2();
    readonly #moved = new MoveResult();
    #open = false;
    #untilToggle = 1 / dt;

    constructor(private readonly world: World) {
        this.batch.dress(panel, "door", tileSide);
        this.batch.dress(post, "post", tileSide + 2);
        for (const side of [-1, 1]) {
            for (const half of [-1, 1]) {
                this.#hang(side * (keep.x + 0.5), 0, { x: 0, y: half });
                this.#hang(0, side * (keep.y + 0.5), { x: half, y: 0 });
            }
        }
    }

    toggle(): void {
        this.#open = !this.#open;
        this.#untilToggle = this.#open ? stay.open : stay.shut;
    }

    advance(): void {
        if (--this.#untilToggle <= 0) {
            this.toggle();
        }
        for (let index = 0; index < this.#leaves.length; index++) {
            const leaf = this.#leaves[index] as Leaf;
            const slide = Math.sign((this.#open ? span : 0) - leaf.gap);
            if (slide !== 0) {
                leaf.gap += slide;
                this.#point.x = leaf.way.x * slide;
                this.#point.y = leaf.way.y * slide;
                this.world.moveBody(leaf.body, this.#point, undefined, this.#moved);
            }
        }
    }

    /** A post covers the panel that is sliding into the wall. */
    compose(): void {
        this.batch.count = 0;
        for (let index = 0; index < this.#leaves.length; index++) {
            const leaf = this.#leaves[index] as Leaf;
            for (let along = leaf.gap; along < span; along += tileSide) {
                this.#place(panel, leaf, along);
            }
            this.#place(post, leaf, span);
        }
    }

    #place(kind: number, { origin, way }: Leaf, along: number): void {
        this.#point.x = origin.x + way.x * (along + tileSide / 2);
        this.#point.y = origin.y + way.y * (along + tileSide / 2);
        this.batch.add(kind, this.#point);
    }

    #hang(column: number, row: number, way: Vec2): void {
        const origin = { x: middle.x + column * tileSide, y: middle.y + row * tileSide };
        const size = { x: way.x ? span : tileSide, y: way.y ? span : tileSide };
        const position = {
            x: origin.x + (way.x * span - size.x) / 2,
            y: origin.y + (way.y * span - size.y) / 2,
        };
        const body = this.world.addBody({
            box: { position, size },
            type: "solid",
            layers: doorLayer,
        });
        this.#leaves.push({ body, origin, way, gap: 0 });
    }
}
