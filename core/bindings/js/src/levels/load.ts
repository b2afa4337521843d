// Runs the loader until it has every file that it asks for.

import * as check from "../checks.js";
import { ScreeError } from "../error.js";
import { Loader } from "./loader.js";
import { readLevel, readSourceTiles, readWantedFiles } from "./reading.js";
import { callerSource, folderOf, mostBytes, type Source } from "./source.js";
import type { Level, LevelOptions } from "./types.js";
import { Request } from "./writing.js";

const optionTypes = {
    layer: "string",
    oneWayLayer: "string",
    level: "string",
    tileSize: "object",
    csvEmpty: "number",
    classify: "function",
    readFile: "function",
    projectFiles: "object",
} satisfies Record<keyof LevelOptions, string>;

function checkName(name: string | URL, label: string): void {
    if (!(name instanceof URL) && (typeof name !== "string" || name === "")) {
        check.reject(label, name, "a path or a URL");
    }
}

function checkOptions(options: LevelOptions): void {
    check.object(options, "options", "LevelOptions");
    check.keys(options, new Set(Object.keys(optionTypes)), "LevelOptions");
    for (const [key, type] of Object.entries(optionTypes)) {
        const value = options[key as keyof LevelOptions];
        if (value !== undefined && value !== null && typeof value !== type) {
            check.reject(key, value, `of type ${type}`);
        }
    }
    for (const name of check.instance(options.projectFiles ?? [], Array, "projectFiles")) {
        checkName(name, "a project file");
    }
}

/** Fetches a few at a time, and stops once the loader has enough to refuse the level. */
async function fetchInto(request: Request, source: Source, paths: string[]): Promise<void> {
    do {
        const some = paths.splice(0, 16);
        await Promise.all(some.map(async (path) => request.addFile(path, await source.read(path))));
    } while (paths.length > 0 && request.byteCount <= mostBytes);
}

async function run(source: Source, path: string, options: LevelOptions): Promise<Level> {
    const named = options.projectFiles?.map(source.pathOf);
    const nearby = named ? undefined : await source.projectsNear?.(path);
    const loader = await Loader.start();
    const request = new Request(loader, path, options, nearby ? [] : named);
    for (const project of nearby ?? []) {
        request.addFile(project, await source.read(project));
    }
    let level = request.load();
    for (let wanted = readWantedFiles(loader, level); wanted.length > 0; ) {
        await fetchInto(request, source, wanted);
        level = request.load();
        wanted = readWantedFiles(loader, level);
    }
    const { classify } = options;
    if (classify) {
        request.setClassified(readSourceTiles(loader, level).map((tile) => classify(tile)));
        level = request.load();
    }
    return readLevel(loader, level);
}

/** `defaultSource` serves unless the game gives the files. */
export async function load(
    name: string | URL,
    given: LevelOptions | undefined,
    defaultSource: () => Source,
): Promise<Level> {
    const options = given ?? {};
    checkName(name, "the level");
    checkOptions(options);
    const source = options.readFile ? callerSource(options.readFile) : defaultSource();
    const path = source.pathOf(name);

    // The loader has whole paths, but its messages should start as the game's name does.
    const [folder, shownFolder] = [folderOf(path), source.folderOf(name)];
    const shown = (message: string): string =>
        folder !== "" && message.startsWith(folder)
            ? shownFolder + message.slice(folder.length)
            : message;
    try {
        const level = await run(source, path, options);
        return { ...level, warnings: level.warnings.map(shown) };
    } catch (error) {
        if (error instanceof ScreeError) {
            error.message = shown(error.message);
        }
        throw error;
    }
}
