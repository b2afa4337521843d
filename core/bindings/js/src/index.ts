/// <reference lib="esnext.disposable" preserve="true" />

export type { ItemVelocities, Moves, NewAgents, NewItems, Pushes, Steering } from "./bulk.js";
export { ScreeError } from "./error.js";
export * from "./generated/public.js";
export * from "./geometry.js";
export { List } from "./list.js";
export type { BodyColumns, ItemColumns } from "./reading.js";
export { Snapshot } from "./snapshot.js";
export { Tile } from "./tile.js";
export { ReadonlyTileMap, TileMap } from "./tile_map.js";
export { World } from "./world.js";
