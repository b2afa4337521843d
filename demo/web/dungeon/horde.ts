import {
    AgentState,
    type BodyColumns,
    type BodyId,
    Box,
    type GoalId,
    Reach,
    Vec2,
    type World,
} from "scree";
import { Batch, Pose } from "../draw/scene.js";
import { tileSide } from "../game.js";
import { doorLayer, enemyLayers, ghostLayer, playerLayer, walkerLayer } from "./layers.js";
import { columns, keep, middle, rows } from "./level.js";

/** `share` is of the horde. `yields` is its share of a knock-back. */
const breeds = [
    { sprite: "slime", share: 0.7, side: 8, speed: 58, health: 1, yields: 1, gems: 1 },
    { sprite: "imp", share: 0.27, side: 9, speed: 80, health: 2, yields: 1, gems: 1 },
    { sprite: "ghost", share: 0.022, side: 10, speed: 34, health: 2, yields: 1, gems: 2 },
    { sprite: "ogre", share: 0.008, side: 24, speed: 48, health: 24, yields: 0.25, gems: 12 },
] as const;
type Breed = (typeof breeds)[number];

const onlyEnemies = { layers: enemyLayers };
const onlyTiles = { layers: 0 };

/** The enemies: agents that head for the player, and keep their health in their user data. */
export class Horde {
    readonly batch: Batch;
    alive = 0;
    /** Times the health of those to come. */
    toughness = 1;

    readonly #goal: GoalId;
    readonly #kinds: readonly number[];
    readonly #breedOf: Breed[] = [];
    readonly #born;
    readonly #pushes = {
        count: 0,
        ids: new Float64Array(1024),
        velocities: new Float32Array(2048),
    };
    readonly #near = { ids: new Float64Array(2048), centers: new Float32Array(4096) };
    readonly #nearest = { centers: new Float32Array(2) };
    readonly #state = new AgentState();
    readonly #reach = new Reach();
    readonly #away = new Vec2();
    readonly #spot = new Box();

    constructor(
        private readonly world: World,
        private readonly count: number,
        private readonly prey: Vec2,
        private readonly onDeath: (center: Vec2, gems: number) => void,
    ) {
        this.batch = new Batch(count, true);
        this.#goal = world.addGoal({ center: prey, pathRange: 3200 });
        this.#kinds = breeds.map((breed) => {
            const ghost = breed.sprite === "ghost";
            const layers = ghost ? ghostLayer : walkerLayer;
            const kind = world.addAgentKind({
                size: { x: breed.side, y: breed.side },
                speed: breed.speed,
                acceleration: 420,
                layers,
                crowdsWith: layers,
                collidesWith: ghost ? 0 : doorLayer | playerLayer,
                ghost,
            });
            this.#breedOf[kind] = breed;
            return this.batch.dress(kind, breed.sprite, breed.side * 1.3, Pose.waddles);
        });
        this.#born = {
            count: 0,
            centers: new Float32Array(2 * count),
            kinds: new Uint32Array(count),
            goals: new Float64Array(count).fill(this.#goal),
            userData: new Float64Array(count),
        };
        this.#spot.size.x = this.#spot.size.y = 24;
        // The first wave is within sight of the keep, however small it is.
        this.#spawn(0, 450 + 5 * Math.sqrt(count));
    }

    /** Before each step. Replaces the dead, away from the player. */
    advance(): void {
        this.#flushPushes();
        this.world.setGoalCenter(this.#goal, this.prey);
        this.#spawn(600, 1000);
    }

    /** Hurts an enemy, and knocks it along `way`. One that has died already is skipped. */
    strike(body: BodyId, damage: number, way: Vec2, knock: number): void {
        const enemy = this.world.agent(body, this.#state);
        if (enemy === undefined) {
            return;
        }
        const breed = this.#breedOf[enemy.kind] as Breed;
        if (enemy.userData <= damage) {
            this.world.removeBody(body);
            this.alive--;
            this.onDeath(enemy.center, breed.gems);
            return;
        }
        this.world.setBodyUserData(body, enemy.userData - damage);
        const pushes = this.#pushes;
        const scale = (knock * breed.yields) / (Math.sqrt(way.x ** 2 + way.y ** 2) || 1);
        pushes.velocities[2 * pushes.count] = way.x * scale;
        pushes.velocities[2 * pushes.count + 1] = way.y * scale;
        pushes.ids[pushes.count++] = body;
        if (pushes.count === pushes.ids.length) {
            this.#flushPushes();
        }
    }

    /** Strikes outwards at all that can be seen from `center`. */
    burst(center: Vec2, range: number, damage: number, knock: number): void {
        const count = this.#find(center, range, this.#near);
        for (let index = 0; index < count; index++) {
            const body = this.#near.ids[index] as number;
            this.#away.x = (this.#near.centers[2 * index] as number) - center.x;
            this.#away.y = (this.#near.centers[2 * index + 1] as number) - center.y;
            this.strike(body, damage, this.#away, knock);
        }
    }

    countNear(range: number): number {
        return this.#find(this.prey, range, this.#near);
    }

    /** Writes the way from the player to the nearest enemy in sight. False if there is none. */
    aim(range: number, way: Vec2): boolean {
        if (this.#find(this.prey, range, this.#nearest) === 0) {
            return false;
        }
        way.x = (this.#nearest.centers[0] as number) - this.prey.x;
        way.y = (this.#nearest.centers[1] as number) - this.prey.y;
        return true;
    }

    compose(sight: Box, alpha: number): void {
        this.batch.count = this.world.readBodies(sight, this.batch.columns, alpha, onlyEnemies);
    }

    #find(center: Vec2, range: number, found: BodyColumns): number {
        this.#reach.center.x = center.x;
        this.#reach.center.y = center.y;
        this.#reach.range = range;
        this.#reach.inSight = true;
        return this.world.findBodies(this.#reach, found, onlyEnemies);
    }

    #flushPushes(): void {
        this.world.pushAgents(this.#pushes);
        this.#pushes.count = 0;
    }

    /** Fills the horde up, on free ground outside the keep, and within that ring round the player. */
    #spawn(nearest: number, furthest: number): void {
        const born = this.#born;
        const { position } = this.#spot;
        for (born.count = 0; this.alive < this.count; ) {
            position.x = Math.random() * (columns - 2) * tileSide;
            position.y = Math.random() * (rows - 2) * tileSide;
            const x = position.x + 12;
            const y = position.y + 12;
            const distance = Math.sqrt((x - this.prey.x) ** 2 + (y - this.prey.y) ** 2);
            const inKeep =
                Math.abs(x - middle.x) < (keep.x + 2) * tileSide &&
                Math.abs(y - middle.y) < (keep.y + 2) * tileSide;
            if (
                inKeep ||
                distance < nearest ||
                distance > furthest ||
                !this.world.isFree(this.#spot, onlyTiles)
            ) {
                continue;
            }
            let index = 0;
            for (let lot = Math.random(); index < breeds.length - 1; index++) {
                lot -= (breeds[index] as Breed).share;
                if (lot < 0) {
                    break;
                }
            }
            born.centers[2 * born.count] = x;
            born.centers[2 * born.count + 1] = y;
            born.kinds[born.count] = this.#kinds[index] as number;
            born.userData[born.count++] = Math.floor(
                (breeds[index] as Breed).health * this.toughness + Math.random(),
            );
            this.alive++;
        }
        this.world.addAgents(born);
    }
}
