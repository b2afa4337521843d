import * as bulk from "./bulk.js";
import * as check from "./checks.js";
import * as calls from "./generated/calls.js";
import * as structs from "./generated/structs.js";
import {
    type AgentDef,
    AgentKindDef,
    type AgentKindId,
    AgentState,
    type BlastOptions,
    BodyDef,
    BodyEvent,
    type BodyId,
    Box,
    CastHit,
    type Cell,
    type CellRect,
    type Filter,
    type GoalDef,
    type GoalId,
    type Isa,
    type ItemDef,
    ItemEvent,
    ItemHit,
    type ItemId,
    ItemKindDef,
    type ItemKindId,
    ItemState,
    type Layers,
    MagnetDef,
    type MagnetId,
    MaterialDef,
    type MoveOptions,
    MoveResult,
    type Reach,
    sizes,
    type Tile,
    Vec2,
    type WorldDef,
} from "./generated/structs.js";
import { allLayers } from "./geometry.js";
import { dispose, Handle } from "./handle.js";
import { readIds } from "./ids.js";
import { List } from "./list.js";
import { bytes, staging, wasm } from "./memory.js";
import * as reading from "./reading.js";
import { Snapshot } from "./snapshot.js";
import { LentTileMap, ReadonlyTileMap } from "./tile_map.js";

/**
 * A tile map with its items, magnets, bodies and agents.
 *
 * Bad input throws a ScreeError and changes nothing. A stale id is no error where a call returns a
 * boolean or may return undefined. A call that returns an object fills `out`, if you pass one.
 */
export class World {
    /** It follows every change to the tiles. */
    readonly tiles: ReadonlyTileMap;
    readonly #handle: Handle;

    /** It copies the map. WebAssembly has one thread, whatever `def.threads` says. */
    constructor(tiles: ReadonlyTileMap, def?: Partial<WorldDef>) {
        const { address } = check.instance(tiles, ReadonlyTileMap, "tiles");
        this.#handle = new Handle("World", calls.worldCreate(address, def), wasm.world_destroy);
        this.tiles = new LentTileMap(this.#handle);
    }

    /** Gives its memory back now, rather than when it is collected. */
    free(): void {
        this.#handle.free();
    }

    [dispose](): void {
        this.free();
    }

    get isa(): Isa {
        return calls.worldIsa(this.#handle.address);
    }

    /** All that the world reaches. Reading this area gives every item. */
    extent(out: Box = new Box()): Box {
        calls.worldExtent(this.#handle.address, out);
        return out;
    }

    gravity(out: Vec2 = new Vec2()): Vec2 {
        calls.worldGravity(this.#handle.address, out);
        return out;
    }

    setGravity(gravity: Vec2): void {
        calls.worldSetGravity(this.#handle.address, gravity);
    }

    setTile(cell: Cell, tile: Tile): void {
        calls.worldSetTile(this.#handle.address, cell, tile);
    }

    fillTiles(cells: CellRect, tile: Tile): void {
        calls.worldFillTiles(this.#handle.address, cells, tile);
    }

    /** One tile for each cell, row by row. */
    setTiles(cells: CellRect, tiles: ArrayLike<Tile>): void {
        bulk.setTiles(this.#handle.address, cells, tiles);
    }

    /** Gives the tiles with that tag their physics. */
    setMaterial(tag: number, def: Partial<MaterialDef>): void {
        calls.worldSetMaterial(this.#handle.address, tag, def);
    }

    material(tag: number, out: MaterialDef = new MaterialDef()): MaterialDef {
        calls.worldMaterial(this.#handle.address, tag, out);
        return out;
    }

    /** Moves everything by whole tiles, and keeps the bounds. */
    scroll(by: Cell): void {
        calls.worldScroll(this.#handle.address, by);
    }

    /** Ends the frame: advances agents and items by `dt` (0 to 10 seconds), and publishes events. */
    step(dt: number): void {
        calls.worldStep(this.#handle.address, dt);
    }

    /** The last step's, ordered by id. */
    itemEvents(out: List<ItemEvent> = new List()): List<ItemEvent> {
        const count = this.#stage(calls.worldItemEvents, sizes.ItemEvent);
        check
            .instance(out, List, "out")
            .decode(staging.at, count, sizes.ItemEvent, ItemEvent, structs.readItemEvent);
        return out;
    }

    bodyEvents(out: List<BodyEvent> = new List()): List<BodyEvent> {
        const count = this.#stage(calls.worldBodyEvents, sizes.BodyEvent);
        check
            .instance(out, List, "out")
            .decode(staging.at, count, sizes.BodyEvent, BodyEvent, structs.readBodyEvent);
        return out;
    }

    /** What items hit in the last step, ordered by item and then by time. */
    itemHits(out: List<ItemHit> = new List()): List<ItemHit> {
        const count = this.#stage(calls.worldItemHits, sizes.ItemHit);
        check
            .instance(out, List, "out")
            .decode(staging.at, count, sizes.ItemHit, ItemHit, structs.readItemHit);
        return out;
    }

    addItemKind(def: Partial<ItemKindDef>): ItemKindId {
        return calls.worldAddItemKind(this.#handle.address, def);
    }

    itemKind(id: ItemKindId, out: ItemKindDef = new ItemKindDef()): ItemKindDef | undefined {
        return calls.worldItemKind(this.#handle.address, id, out) ? out : undefined;
    }

    addItem(def: Partial<ItemDef>): ItemId {
        return calls.worldAddItem(this.#handle.address, def);
    }

    /** Adds all or none. */
    addItems(items: bulk.NewItems): void {
        bulk.addItems(this.#handle.address, items);
    }

    item(id: ItemId, out: ItemState = new ItemState()): ItemState | undefined {
        return calls.worldItem(this.#handle.address, id, out) ? out : undefined;
    }

    /** Wakes the item and ends its chase. Fields that are left out get their defaults. */
    setItem(id: ItemId, def: Partial<ItemDef>): boolean {
        return calls.worldSetItem(this.#handle.address, id, def);
    }

    /** Wakes them and ends their chases. Stale ids are skipped. */
    setItemVelocities(items: bulk.ItemVelocities): void {
        bulk.setItemVelocities(this.#handle.address, items);
    }

    setItemUserData(id: ItemId, userData: number): boolean {
        return calls.worldSetItemUserData(this.#handle.address, id, userData);
    }

    removeItem(id: ItemId): boolean {
        return calls.worldRemoveItem(this.#handle.address, id);
    }

    /** A chasing item drops, and ignores that magnet for `seconds`. False if it chases nothing. */
    releaseItem(id: ItemId, seconds: number): boolean {
        return calls.worldReleaseItem(this.#handle.address, id, seconds);
    }

    /** Adds `speed`, straight away from `center`, to each free item within `radius`. */
    blastItems(center: Vec2, radius: number, speed: number, options?: Partial<BlastOptions>): void {
        calls.worldBlastItemsWith(this.#handle.address, center, radius, speed, options);
    }

    get itemCount(): number {
        return calls.worldItemCount(this.#handle.address);
    }

    /** Those that fly, slide or chase. */
    get awakeItemCount(): number {
        return calls.worldAwakeItemCount(this.#handle.address);
    }

    /**
     * Writes the items on `layers` that overlap `area`, in no order, as far as the shortest column
     * reaches. Returns how many there are, which may be more. Centers are `alpha` of the way
     * through the last step.
     */
    readItems(area: Box, columns: reading.ItemColumns, alpha = 1, layers = allLayers): number {
        return reading.readItems(this.#handle.address, area, columns, alpha, layers);
    }

    addMagnet(def: Partial<MagnetDef>): MagnetId {
        return calls.worldAddMagnet(this.#handle.address, def);
    }

    magnet(id: MagnetId, out: MagnetDef = new MagnetDef()): MagnetDef | undefined {
        return calls.worldMagnet(this.#handle.address, id, out) ? out : undefined;
    }

    /** Replaces the whole definition: fields that are left out get their defaults. */
    setMagnet(id: MagnetId, def: Partial<MagnetDef>): boolean {
        return calls.worldSetMagnet(this.#handle.address, id, def);
    }

    setMagnetCenter(id: MagnetId, center: Vec2): boolean {
        return calls.worldSetMagnetCenter(this.#handle.address, id, center);
    }

    removeMagnet(id: MagnetId): boolean {
        return calls.worldRemoveMagnet(this.#handle.address, id);
    }

    addBody(def: Partial<BodyDef>): BodyId {
        return calls.worldAddBody(this.#handle.address, def);
    }

    body(id: BodyId, out: BodyDef = new BodyDef()): BodyDef | undefined {
        return calls.worldBody(this.#handle.address, id, out) ? out : undefined;
    }

    /**
     * Teleports, resizes, or changes type or layers. Fields left out get their defaults. An agent
     * throws: see `setAgent`.
     */
    setBody(id: BodyId, def: Partial<BodyDef>): boolean {
        return calls.worldSetBody(this.#handle.address, id, def);
    }

    setBodyUserData(id: BodyId, userData: number): boolean {
        return calls.worldSetBodyUserData(this.#handle.address, id, userData);
    }

    removeBody(id: BodyId): boolean {
        return calls.worldRemoveBody(this.#handle.address, id);
    }

    /** Moves a body now, by a distance. Only an actor can be stopped. A stale id throws. */
    moveBody(
        id: BodyId,
        motion: Vec2,
        options?: Partial<MoveOptions>,
        out: MoveResult = new MoveResult(),
    ): MoveResult {
        check.instance(out, MoveResult, "out"); // Before the move, which could not be undone.
        calls.worldMoveBody(this.#handle.address, id, motion, options, out);
        return out;
    }

    /** The very result of `moveBody` on each in order, but faster. */
    moveBodies(moves: bulk.Moves, options?: Partial<MoveOptions>): void {
        bulk.moveBodies(this.#handle.address, moves, options);
    }

    /** Overlapping actors on `layers` push each other apart, by up to `maxPush`. */
    separateBodies(layers: Layers, maxPush: number): void {
        calls.worldSeparateBodies(this.#handle.address, layers, maxPush);
    }

    addAgentKind(def: Partial<AgentKindDef>): AgentKindId {
        return calls.worldAddAgentKind(this.#handle.address, def);
    }

    agentKind(id: AgentKindId, out: AgentKindDef = new AgentKindDef()): AgentKindDef | undefined {
        return calls.worldAgentKind(this.#handle.address, id, out) ? out : undefined;
    }

    /** Adds an actor that `step` moves. It is a body too, so `removeBody` ends it. */
    addAgent(def: Partial<AgentDef>): BodyId {
        return calls.worldAddAgent(this.#handle.address, def);
    }

    /** Adds all or none. */
    addAgents(agents: bulk.NewAgents): void {
        bulk.addAgents(this.#handle.address, agents);
    }

    /** Nothing for a stale id, or a body that is no agent. */
    agent(id: BodyId, out: AgentState = new AgentState()): AgentState | undefined {
        return calls.worldAgent(this.#handle.address, id, out) ? out : undefined;
    }

    /** Fields that are left out get their defaults. A body that is no agent throws. */
    setAgent(id: BodyId, def: Partial<AgentDef>): boolean {
        return calls.worldSetAgent(this.#handle.address, id, def);
    }

    /** Gives each its heading, and ends its goal. Stale ids are skipped. */
    steerAgents(steering: bulk.Steering): void {
        bulk.steerAgents(this.#handle.address, steering);
    }

    /** Adds to each one's velocity: knock-back, or a jump. Stale ids are skipped. */
    pushAgents(pushes: bulk.Pushes): void {
        bulk.pushAgents(this.#handle.address, pushes);
    }

    addGoal(def: Partial<GoalDef>): GoalId {
        return calls.worldAddGoal(this.#handle.address, def);
    }

    setGoalCenter(id: GoalId, center: Vec2): boolean {
        return calls.worldSetGoalCenter(this.#handle.address, id, center);
    }

    /** Its agents are left with no goal and no heading. */
    removeGoal(id: GoalId): boolean {
        return calls.worldRemoveGoal(this.#handle.address, id);
    }

    /** As `readItems`, for bodies. Only agents are `alpha` of the way through the last step. */
    readBodies(
        area: Box,
        columns: reading.BodyColumns,
        alpha = 1,
        filter?: Partial<Filter>,
    ): number {
        return reading.readBodies(this.#handle.address, area, columns, alpha, filter);
    }

    /**
     * Writes the bodies within reach, nearest first and on a tie the oldest, as far as the shortest
     * column reaches. Returns how many it wrote, and costs only that.
     */
    findBodies(
        reach: Partial<Reach>,
        columns: reading.BodyColumns,
        filter?: Partial<Filter>,
    ): number {
        return reading.findBodies(this.#handle.address, reach, columns, filter);
    }

    /** The first thing in the way. */
    castRay(
        from: Vec2,
        motion: Vec2,
        filter?: Partial<Filter>,
        out: CastHit = new CastHit(),
    ): CastHit | undefined {
        return calls.worldCastRay(this.#handle.address, from, motion, filter, out)
            ? out
            : undefined;
    }

    castBox(
        box: Box,
        motion: Vec2,
        filter?: Partial<Filter>,
        out: CastHit = new CastHit(),
    ): CastHit | undefined {
        return calls.worldCastBox(this.#handle.address, box, motion, filter, out) ? out : undefined;
    }

    /** Every body that a cast meets, in order, and then the tile that ends it, if any. */
    castAll(
        box: Box,
        motion: Vec2,
        filter?: Partial<Filter>,
        out: List<CastHit> = new List(),
    ): List<CastHit> {
        const { address } = this.#handle;
        let count: number;
        do {
            const room = staging.room(sizes.CastHit);
            count = calls.worldCastAll(address, box, motion, filter, staging.at, room);
        } while (staging.reserve(count * sizes.CastHit));
        check
            .instance(out, List, "out")
            .decode(staging.at, count, sizes.CastHit, CastHit, structs.readCastHit);
        return out;
    }

    /** Measures to a box's nearest point, through walls. Zero if there is none. */
    nearestBody(from: Vec2, range: number, filter?: Partial<Filter>): BodyId {
        return calls.worldNearestBody(this.#handle.address, from, range, filter);
    }

    /** Whether `box` overlaps nothing that the filter sees. */
    isFree(box: Box, filter?: Partial<Filter>): boolean {
        return calls.worldIsFree(this.#handle.address, box, filter);
    }

    /** Whether `box` overlaps a cell with that tag, or lies against a filled one. */
    touches(box: Box, tag: number): boolean {
        return calls.worldTouches(this.#handle.address, box, tag);
    }

    /**
     * Writes the bodies that overlap `area`, oldest first, as far as `ids` reaches. Returns how many
     * there are, which may be more.
     */
    bodiesIn(area: Box, ids: Float64Array, filter?: Partial<Filter>): number {
        const room = check.instance(ids, Float64Array, "ids").length;
        staging.reserve(room * 8);
        const count = calls.worldBodiesIn(this.#handle.address, area, filter, staging.at, room);
        readIds(staging.at, Math.min(count, room), ids);
        return count;
    }

    /** A digest of all that decides the world's future. It is the same in every language. */
    stateHash(): bigint {
        return calls.worldStateHash(this.#handle.address);
    }

    /** Every later version opens it, in any language. */
    save(): Uint8Array<ArrayBuffer> {
        const count = this.#stage(calls.worldSave, 1);
        return bytes.slice(staging.at, staging.at + count);
    }

    restore(save: Uint8Array): void {
        const at = staging.put(check.instance(save, Uint8Array, "the save"));
        calls.worldRestore(this.#handle.address, at, save.length);
    }

    /** As `save`, but in memory and far faster. It reuses the snapshot's memory. */
    takeSnapshot(snapshot: Snapshot): void {
        const { address } = check.instance(snapshot, Snapshot, "snapshot");
        calls.worldTakeSnapshot(this.#handle.address, address);
    }

    rewind(snapshot: Snapshot): void {
        const { address } = check.instance(snapshot, Snapshot, "snapshot");
        calls.worldRewind(this.#handle.address, address);
    }

    /** Gets a whole list into the staging area, and returns its length. */
    #stage(list: typeof calls.worldSave, stride: number): number {
        let count: number;
        do {
            count = list(this.#handle.address, staging.at, staging.room(stride));
        } while (staging.reserve(count * stride));
        return count;
    }
}
