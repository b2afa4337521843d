// `scree/levels`, wherever there is no disk.

import { load } from "./load.js";
import { webSource } from "./source.js";
import type { Level, LevelOptions } from "./types.js";

export type * from "./types.js";

/**
 * Reads a Tiled map, an LDtk project or level, a CSV or a text grid, with the files that it names.
 * In Node a string is a path, unless it is a URL. In a browser it is a URL, relative to the page.
 * A missing, damaged, ambiguous or oversized file rejects with a ScreeError.
 */
export function loadLevel(pathOrUrl: string | URL, options?: LevelOptions): Promise<Level> {
    return load(pathOrUrl, options, () => {
        const base = globalThis.document?.baseURI ?? globalThis.location?.href;
        return webSource(new URL(pathOrUrl, base), base);
    });
}
