import {
    type BodyEvent,
    Box,
    boxCenter,
    type ItemEvent,
    List,
    MoveOptions,
    MoveResult,
    Vec2,
    World,
} from "scree";
import { Batch, Scene } from "../draw/scene.js";
import { dt, type Game, type Input } from "../game.js";
import { Doors } from "./doors.js";
import { Emitter } from "./emitter.js";
import { Horde } from "./horde.js";
import { doorLayer, playerLayer } from "./layers.js";
import { columns, makeMap, middle, rows } from "./level.js";
import { Terrain } from "./terrain.js";
import { Weapons } from "./weapons.js";

const speed = 135;
const side = 12;
/** In seconds: from one blast to the next, and for the horde to grow twice as tough. */
const recharge = 3.5;
const hardening = 55;
/** The health that each enemy takes in a second at first, and how many can bite at once. */
const bite = 0.025;
const biters = 5;
const itemsDrawn = 20_000;
const [knight, wounded, grave] = [0, 1, 2];

/** Hold a keep against a horde that never thins and grows ever tougher. Gems bring more shots. */
export class Dungeon implements Game {
    readonly world: World;
    readonly scene: Scene;
    readonly center = Object.assign(new Vec2(), middle);
    health = 1;
    charge = 1;

    readonly #horde: Horde;
    readonly #doors: Doors;
    readonly #terrain: Terrain;
    readonly #weapons: Weapons;
    readonly #emitter: Emitter;
    readonly #items = new Batch(itemsDrawn, true);
    readonly #hero = new Batch(1);
    readonly #body: number;
    readonly #magnet: number;
    readonly #gem: number;
    readonly #heart: number;
    readonly #way = new Vec2();
    readonly #pick = new Box();
    readonly #options = new MoveOptions();
    readonly #moved = new MoveResult();
    readonly #itemEvents = new List<ItemEvent>();
    readonly #bodyEvents = new List<BodyEvent>();
    #gems = 0;
    #acted = false;

    constructor(count: number) {
        const map = makeMap();
        const world = new World(map, { gravity: { x: 0, y: 0 } });
        map.free();
        this.world = world;
        this.#emitter = new Emitter(world, 1024);
        this.#doors = new Doors(world);
        this.#horde = new Horde(world, count, this.center, (at, gems) => this.#drop(at, gems));
        this.#weapons = new Weapons(world, this.#horde, this.#emitter, this.#items);
        this.scene = new Scene(columns, rows, [
            this.#horde.batch,
            this.#items,
            this.#doors.batch,
            this.#hero,
        ]);
        this.scene.gloom = 1;
        this.#terrain = new Terrain(world, this.scene.cells, (at) => this.#drop(at, 3));

        const loot = { bounce: 0.6, drag: 4, lifetime: 20, pickupDelay: 0.35 };
        this.#gem = this.#items.dress(world.addItemKind(loot), "gem", 7);
        this.#heart = this.#items.dress(world.addItemKind(loot), "heart", 16);
        this.#magnet = world.addMagnet({ center: middle, pullRange: 110, speed: 260 });
        this.#hero.dress(knight, "knight", 26);
        this.#hero.dress(wounded, "wounded", 26);
        this.#hero.dress(grave, "grave", 24);
        const position = { x: middle.x - side / 2, y: middle.y - side / 2 };
        this.#pick.size.x = this.#pick.size.y = side;
        this.#body = world.addBody({
            box: { position, size: this.#pick.size },
            footing: "none",
            layers: playerLayer,
            collidesWith: doorLayer,
        });
    }

    get #level(): number {
        return 1 + Math.floor(Math.sqrt(this.#gems / 150));
    }

    advance(input: Input): void {
        if (this.health > 0) {
            this.#walk(input.move);
            this.#fight(input);
        }
        this.#doors.advance();
        this.#horde.toughness = Math.min(this.#horde.toughness * 2 ** (dt / hardening), 1000);
        this.#horde.advance();
        this.#emitter.flush();
        this.world.step(dt);
        this.#weapons.takeHits();
        this.#crush();
        if (this.health > 0) {
            this.#collect();
            this.#suffer();
        }
    }

    /** A larger screen shows more of the world, up to a point, and then shows it larger. */
    compose(screen: Vec2, player: Vec2, alpha: number): void {
        const { scene } = this;
        scene.aim(player, screen, Math.max(0.85, Math.sqrt(screen.x * screen.y) / 740));
        scene.light.x = player.x;
        scene.light.y = player.y;
        this.#horde.compose(scene.sight, alpha);
        this.#doors.compose();
        const items = this.world.readItems(scene.sight, this.#items.columns, alpha);
        this.#items.count = Math.min(items, itemsDrawn);
        this.#hero.count = 0;
        this.#hero.add(this.health === 0 ? grave : scene.pain > 0.3 ? wounded : knight, player);
    }

    score(): string {
        return `Level ${this.#level}, ${this.#gems} gems`;
    }

    figures(): string {
        return `${this.#horde.alive} enemies, ${this.#horde.batch.count} in sight`;
    }

    /** The player digs what it walks against. */
    #walk(move: Vec2): void {
        const stride = (speed * dt) / Math.max(1, Math.sqrt(move.x ** 2 + move.y ** 2));
        this.#way.x = move.x * stride;
        this.#way.y = move.y * stride;
        const { box } = this.world.moveBody(this.#body, this.#way, this.#options, this.#moved);
        this.world.setMagnetCenter(this.#magnet, boxCenter(box, this.center));
        this.#pick.position.x = box.position.x + Math.round(move.x);
        this.#pick.position.y = box.position.y + Math.round(move.y);
        this.#terrain.dig(this.#pick);
    }

    #fight({ act, blast }: Input): void {
        if (act && !this.#acted) {
            this.#doors.toggle();
        }
        this.#acted = act;
        this.charge = Math.min(1, this.charge + dt / recharge);
        if (blast && this.charge === 1) {
            this.charge = 0;
            this.#weapons.blast(this.center);
        }
        this.#weapons.fire(this.center, this.#level);
    }

    /** A door that shuts on an enemy kills it. */
    #crush(): void {
        this.world.bodyEvents(this.#bodyEvents);
        for (let index = 0; index < this.#bodyEvents.length; index++) {
            const { type, body } = this.#bodyEvents.get(index);
            if (type === "crushed" && body !== this.#body) {
                this.#horde.strike(body, Infinity, this.#way, 0);
            }
        }
    }

    #collect(): void {
        this.world.itemEvents(this.#itemEvents);
        for (let index = 0; index < this.#itemEvents.length; index++) {
            const { type, kind } = this.#itemEvents.get(index);
            if (type === "collected" && kind === this.#gem) {
                this.#gems++;
            } else if (type === "collected" && kind === this.#heart) {
                this.health = Math.min(1, this.health + 0.1);
            }
        }
    }

    #suffer(): void {
        const bites = Math.min(this.#horde.countNear(side / 2 + 3), biters);
        this.health = Math.max(
            0,
            this.health - bites * bite * Math.sqrt(this.#horde.toughness) * dt,
        );
        this.scene.pain += (Math.min(1, bites / 2) - this.scene.pain) / 10;
    }

    #drop(at: Vec2, gems: number): void {
        this.#way.x = Math.random() - 0.5;
        this.#way.y = Math.random() - 0.5;
        this.#emitter.fan(
            Math.random() < 0.003 ? this.#heart : this.#gem,
            gems,
            at,
            this.#way,
            360,
            70,
        );
    }
}
