// `scree/levels` in Node. It is an entry of its own, so that a bundler never meets Node's modules.

import { readdir, readFile, stat } from "node:fs/promises";
import { isAbsolute, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { load } from "./load.js";
import { type Fetched, folderOf, mostBytes, route, type Source, webSource } from "./source.js";
import type { Level, LevelOptions } from "./types.js";

/** With that extension, in the map's folder and then in the `height` folders above it. */
async function filesNear(map: string, extension: string, height: number): Promise<string[]> {
    const files = new Set<string>();
    for (let folder = posix.normalize(map), level = 0; level <= height; level++) {
        folder = posix.dirname(folder);
        const entries = await readdir(`${folder}/`, { withFileTypes: true }).catch(() => []);
        const names = entries.filter((entry) => !entry.isDirectory()).map((entry) => entry.name);
        for (const name of names.filter((each) => posix.extname(each) === extension).sort()) {
            files.add(posix.join(folder, name));
        }
    }
    return [...files];
}

function pathOf(name: string | URL): string {
    const path = /^file:/.test(String(name)) ? fileURLToPath(name) : String(name);
    return (isAbsolute(path) ? path : process.cwd() + sep + path).replaceAll("\\", "/");
}

async function read(path: string): Promise<Fetched> {
    try {
        const status = await stat(path);
        if (!status.isFile()) {
            return "missing";
        }
        return status.size > mostBytes ? status.size : await readFile(path);
    } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        return /^E(NOENT|NOTDIR|NAMETOOLONG|LOOP)$/.test(code ?? "") ? "missing" : "unreadable";
    }
}

function diskSource(level: string | URL): Source {
    const folder = folderOf(pathOf(level));
    return {
        pathOf,
        folderOf: (name) => folderOf(String(name).replaceAll("\\", "/")),
        // First by way of the level's folder, as C++ goes, in case that is a link.
        async read(path) {
            const file = await read(folder + route(posix.normalize(folder), path).join("/"));
            return file === "missing" ? read(path) : file;
        },
        async projectsNear(map) {
            const projects = await filesNear(map, ".tiled-project", 3);
            return [...projects, ...(await filesNear(map, ".world", 1))];
        },
    };
}

export function loadLevel(pathOrUrl: string | URL, options?: LevelOptions): Promise<Level> {
    return load(pathOrUrl, options, () =>
        /^(https?|data|blob):/i.test(String(pathOrUrl))
            ? webSource(new URL(pathOrUrl), pathOrUrl)
            : diskSource(pathOrUrl),
    );
}
