// What needs no world.

import * as calls from "./generated/calls.js";
import { Box, Hit, type Isa, isaNames, type MoveResult, Vec2 } from "./generated/structs.js";
import { bytes, staging } from "./memory.js";

export const allLayers = 0xffffffff;

export function vec2Length(vector: Vec2): number {
    return calls.vec2Length(vector);
}

export function vec2Dot(vector: Vec2, other: Vec2): number {
    return calls.vec2Dot(vector, other);
}

/** Zero stays zero. `out` may be `vector`. */
export function vec2WithLength(vector: Vec2, length: number, out: Vec2 = new Vec2()): Vec2 {
    calls.vec2WithLength(vector, length, out);
    return out;
}

export function boxCenter(box: Box, out: Vec2 = new Vec2()): Vec2 {
    calls.boxCenter(box, out);
    return out;
}

/** Touching is not overlapping. */
export function overlaps(a: Box, b: Box): boolean {
    return calls.overlaps(a, b);
}

/** The area that both boxes cover. */
export function intersection(a: Box, b: Box, out: Box = new Box()): Box | undefined {
    return calls.intersection(a, b, out) ? out : undefined;
}

/** The shortest move that takes `mover` out; zero when apart. */
export function pushOut(mover: Box, obstacle: Box, out: Vec2 = new Vec2()): Vec2 {
    calls.pushOut(mover, obstacle, out);
    return out;
}

/** Nothing unless the motion would make the boxes overlap. */
export function sweep(
    mover: Box,
    motion: Vec2,
    obstacle: Box,
    out: Hit = new Hit(),
): Hit | undefined {
    return calls.sweep(mover, motion, obstacle, out) ? out : undefined;
}

/** `velocity` without the parts that point into what the move hit. `out` may be `velocity`. */
export function clipVelocity(velocity: Vec2, result: MoveResult, out: Vec2 = new Vec2()): Vec2 {
    calls.clipVelocity(velocity, result, out);
    return out;
}

/** Narrowest first. A world takes the last, unless it is told otherwise. */
export function supportedIsas(): Isa[] {
    staging.reserve(isaNames.length);
    const count = calls.supportedIsas(staging.at, isaNames.length);
    return Array.from(bytes.subarray(staging.at, staging.at + count), (i) => isaNames[i] as Isa);
}
