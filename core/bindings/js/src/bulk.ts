// The calls that change the world from typed arrays. A point takes two floats, x and then y. An id or
// user data takes a Float64Array, since it may not fit 32 bits.

import * as check from "./checks.js";
import * as columns from "./columns.js";
import * as calls from "./generated/calls.js";
import {
    type CellRect,
    type MoveOptions,
    offsets,
    sizes,
    type Tile,
    writeTile,
} from "./generated/structs.js";
import { readIds, writeIds, writeUint64s } from "./ids.js";
import { bytes, initAt, popFrame, pushFrame, staging, wasm } from "./memory.js";
import type { ItemColumns } from "./reading.js";
import { Shape } from "./shape.js";

/** Items for `World.addItems`. `ids` receives their ids. */
export interface NewItems extends ItemColumns {
    /** How many to add. Unless set, one for each center. */
    readonly count?: number;
    readonly centers: Float32Array;
}

/** Agents for `World.addAgents`. `ids` receives their ids. */
export interface NewAgents extends NewItems {
    readonly goals?: Float64Array;
    readonly headings?: Float32Array;
}

/** A heading for each agent, for `World.steerAgents`. */
export interface Steering {
    /** How many to steer. Unless set, one for each id. */
    readonly count?: number;
    readonly ids: Float64Array;
    readonly headings: Float32Array;
}

/** What `World.pushAgents` adds to each agent's velocity. */
export interface Pushes {
    /** How many to push. Unless set, one for each id. */
    readonly count?: number;
    readonly ids: Float64Array;
    readonly velocities: Float32Array;
}

/** A new velocity for each item, for `World.setItemVelocities`. */
export interface ItemVelocities {
    /** How many to set. Unless set, one for each id. */
    readonly count?: number;
    readonly ids: Float64Array;
    readonly velocities: Float32Array;
}

/** Moves for `World.moveBodies`. The arrays from `positions` on receive where each one ended. */
export interface Moves {
    /** How many to make. Unless set, one for each id. */
    readonly count?: number;
    readonly ids: Float64Array;
    readonly motions: Float32Array;
    readonly positions?: Float32Array;
    readonly onFloor?: Uint8Array;
    readonly onCeiling?: Uint8Array;
    readonly onLeftWall?: Uint8Array;
    readonly onRightWall?: Uint8Array;
}

const idArray = { key: "ids", type: Float64Array, width: 1 };
const velocityArray = { key: "velocities", type: Float32Array, width: 2 };
const headingArray = { key: "headings", type: Float32Array, width: 2 };
const itemArrays = [
    { key: "centers", type: Float32Array, width: 2 },
    velocityArray,
    { key: "kinds", type: Uint32Array, width: 1 },
    idArray,
    { key: "userData", type: Float64Array, width: 1 },
];
const agentArrays = [...itemArrays, { key: "goals", type: Float64Array, width: 1 }, headingArray];
const moveArrays = [
    idArray,
    { key: "motions", type: Float32Array, width: 2 },
    { key: "positions", type: Float32Array, width: 2 },
    { key: "onFloor", type: Uint8Array, width: 1 },
    { key: "onCeiling", type: Uint8Array, width: 1 },
    { key: "onLeftWall", type: Uint8Array, width: 1 },
    { key: "onRightWall", type: Uint8Array, width: 1 },
];
const shapeOfNewItems = new Shape("NewItems", itemArrays, "count");
const shapeOfNewAgents = new Shape("NewAgents", agentArrays, "count");
const shapeOfSteering = new Shape("Steering", [idArray, headingArray], "count");
const shapeOfPushes = new Shape("Pushes", [idArray, velocityArray], "count");
const shapeOfVelocities = new Shape("ItemVelocities", [idArray, velocityArray], "count");
const shapeOfMoves = new Shape("Moves", moveArrays, "count");

/** Checks the arrays, and returns how many they add. */
function countNew(shape: Shape, given: NewItems): number {
    check.object(given, "the argument", shape.name);
    const centers = check.instance(given.centers, Float32Array, "centers");
    const count = check.uint32(given.count ?? Math.ceil(centers.length / 2), "count");
    shape.room(given, count);
    return count;
}

/** Fills the staging area with default definitions, and leaves room after them for their ids. */
function stageDefaults(init: typeof wasm.item_def_init, stride: number, count: number): number {
    staging.reserve(count * (stride + 8) + stride);
    const defs = initAt(init, staging.at, stride);
    for (let filled = 1; filled < count; filled *= 2) {
        const length = Math.min(filled, count - filled) * stride;
        bytes.copyWithin(defs + filled * stride, defs, defs + length);
    }
    return defs;
}

export function addItems(world: number, items: NewItems): void {
    const count = countNew(shapeOfNewItems, items);
    const { centers, velocities, kinds, userData, ids } = items;
    const stride = sizes.ItemDef;
    const defs = stageDefaults(wasm.item_def_init, stride, count);
    columns.writePairs(defs + offsets.ItemDef.center, stride, count, centers);
    columns.writePairs(defs + offsets.ItemDef.velocity, stride, count, velocities);
    columns.writeWords(defs + offsets.ItemDef.kind, stride, count, kinds);
    if (userData) {
        writeUint64s(defs + offsets.ItemDef.userData, stride, count, userData, "userData");
    }
    calls.worldAddItems(world, defs, count, defs + count * stride, count);
    if (ids) {
        readIds(defs + count * stride, count, ids);
    }
}

export function addAgents(world: number, agents: NewAgents): void {
    const count = countNew(shapeOfNewAgents, agents);
    const { centers, velocities, kinds, goals, headings, userData, ids } = agents;
    const stride = sizes.AgentDef;
    const defs = stageDefaults(wasm.agent_def_init, stride, count);
    columns.writePairs(defs + offsets.AgentDef.center, stride, count, centers);
    columns.writePairs(defs + offsets.AgentDef.velocity, stride, count, velocities);
    columns.writeWords(defs + offsets.AgentDef.kind, stride, count, kinds);
    columns.writePairs(defs + offsets.AgentDef.heading, stride, count, headings);
    if (goals) {
        writeIds(defs + offsets.AgentDef.goal, stride, count, goals, "an element of goals");
    }
    if (userData) {
        writeUint64s(defs + offsets.AgentDef.userData, stride, count, userData, "userData");
    }
    calls.worldAddAgents(world, defs, count, defs + count * stride, count);
    if (ids) {
        readIds(defs + count * stride, count, ids);
    }
}

/**
 * Checks the arrays, and stages the ids, then the vector for each, then `spare` bytes for each.
 * Returns how many there are.
 */
function stageVectors<Key extends string>(
    shape: Shape,
    given: Pick<Moves, "count" | "ids"> & Record<Key, Float32Array>,
    key: Key,
    spare: number,
): number {
    check.object(given, "the argument", shape.name);
    const ids = check.instance(given.ids, Float64Array, "ids");
    const vectors = check.instance(given[key], Float32Array, key);
    const count = check.uint32(given.count ?? ids.length, "count");
    shape.room(given, count);
    staging.reserve(count * (16 + spare));
    writeIds(staging.at, 8, count, ids, "an element of ids");
    columns.writePairs(staging.at + count * 8, 8, count, vectors);
    return count;
}

export function setItemVelocities(world: number, items: ItemVelocities): void {
    const count = stageVectors(shapeOfVelocities, items, "velocities", 0);
    calls.worldSetItemVelocities(world, staging.at, count, staging.at + count * 8, count);
}

export function steerAgents(world: number, steering: Steering): void {
    const count = stageVectors(shapeOfSteering, steering, "headings", 0);
    calls.worldSteerAgents(world, staging.at, count, staging.at + count * 8, count);
}

export function pushAgents(world: number, pushes: Pushes): void {
    const count = stageVectors(shapeOfPushes, pushes, "velocities", 0);
    calls.worldPushAgents(world, staging.at, count, staging.at + count * 8, count);
}

export function moveBodies(world: number, moves: Moves, options?: Partial<MoveOptions>): void {
    const stride = sizes.BodyPlace;
    const count = stageVectors(shapeOfMoves, moves, "motions", stride);
    const ids = staging.at;
    const motions = ids + count * 8;
    const places = motions + count * 8;
    calls.worldMoveBodies(world, ids, count, motions, count, places, count, options);
    if (moves.positions) {
        columns.readPairs(places + offsets.BodyPlace.position, stride, count, moves.positions);
    }
    columns.readBytes(places + offsets.BodyPlace.onFloor, stride, count, moves.onFloor);
    columns.readBytes(places + offsets.BodyPlace.onCeiling, stride, count, moves.onCeiling);
    columns.readBytes(places + offsets.BodyPlace.onLeftWall, stride, count, moves.onLeftWall);
    columns.readBytes(places + offsets.BodyPlace.onRightWall, stride, count, moves.onRightWall);
}

export function setTiles(world: number, cells: CellRect, tiles: ArrayLike<Tile>): void {
    const count = check.uint32(tiles.length, "the length of tiles");
    staging.reserve(count * sizes.Tile);
    const frame = pushFrame(8); // It keeps the tiles' getters out of the staging area.
    try {
        for (let index = 0; index < count; index++) {
            writeTile(staging.at + index * sizes.Tile, tiles[index] as Tile, "a tile");
        }
    } finally {
        popFrame(frame);
    }
    calls.worldSetTiles(world, cells, staging.at, count);
}
