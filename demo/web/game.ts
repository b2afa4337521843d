import type { Vec2, World } from "scree";
import type { Scene } from "./draw/scene.js";

export const dt = 1 / 60;
export const tileSide = 16;

export interface Input {
    /** Each axis is from -1 to 1. */
    readonly move: Vec2;
    /** Jumps, or works the doors. */
    act: boolean;
    blast: boolean;
}

/** `advance` and `compose` reuse all their objects, so a frame makes no garbage. */
export interface Game {
    /** The caller frees it. Nothing else of the game's is in WebAssembly's memory. */
    readonly world: World;
    readonly scene: Scene;
    /** The player's. */
    readonly center: Vec2;
    /** From 0 to 1. A game with no health is over. */
    readonly health: number;
    /** From 0 to 1, at which the blast is ready. */
    readonly charge: number;

    /** Plays one step of `dt`. */
    advance(input: Input): void;
    /** Fills the scene for a screen in CSS pixels, with all `alpha` of the way through the step. */
    compose(screen: Vec2, player: Vec2, alpha: number): void;
    score(): string;
    figures(): string;
}
