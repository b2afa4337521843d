// The arguments of scree_load_level, in the loader's memory.

import * as check from "../checks.js";
import { offsets, sizes } from "../generated/levels.js";
import * as structs from "../generated/structs.js";
import type { Loader } from "./loader.js";
import type { Fetched } from "./source.js";
import type { LevelOptions } from "./types.js";

export class Request {
    /** Of the files so far. */
    byteCount = 0;
    readonly #files: { path: number; bytes: number; size: number; flag: number | undefined }[] = [];
    readonly #path: number;
    readonly #options: number;
    /** Where the last level's address lies. */
    readonly #level: number;

    constructor(
        private readonly loader: Loader,
        path: string,
        options: LevelOptions,
        projects: readonly string[] | undefined,
    ) {
        const at = loader.allocate(sizes.LevelOptions);
        const set = (offset: number): void => loader.view.setUint8(at + offset, 1);
        this.#path = loader.putText(path, "the level");
        this.#options = at;
        this.#level = loader.allocate(4);
        loader.check(loader.wasm.level_options_init(at, sizes.LevelOptions));

        set(offsets.LevelOptions.asksForFiles);
        this.#set(offsets.LevelOptions.layer, loader.putText(options.layer ?? "", "layer"));
        this.#set(offsets.LevelOptions.level, loader.putText(options.level ?? "", "level"));
        const oneWayLayer = loader.putText(options.oneWayLayer ?? "", "oneWayLayer");
        this.#set(offsets.LevelOptions.oneWayLayer, oneWayLayer);
        const { tileSize, csvEmpty } = options;
        if (tileSize) {
            set(offsets.LevelOptions.hasTileSize);
            loader.write(at + offsets.LevelOptions.tileSize, structs.sizes.Vec2, (to) =>
                structs.writeVec2(to, tileSize, "tileSize"),
            );
        }
        if (csvEmpty !== undefined && csvEmpty !== null) {
            set(offsets.LevelOptions.hasCsvEmpty);
            this.#set(offsets.LevelOptions.csvEmpty, check.int32(csvEmpty, "csvEmpty"));
        }
        if (options.classify) {
            set(offsets.LevelOptions.classify);
        }
        if (projects) {
            set(offsets.LevelOptions.hasProjectFiles);
            const list = this.#list(projects, 4, (to, name) =>
                loader.setWord(to, loader.putText(name, "a project file")),
            );
            this.#set(offsets.LevelOptions.projectFiles, list);
            this.#set(offsets.LevelOptions.projectFileCount, projects.length);
        }
    }

    addFile(path: string, file: Fetched): void {
        const flags = {
            missing: offsets.LevelFile.isMissing,
            unreadable: offsets.LevelFile.isUnreadable,
        };
        const size = typeof file === "object" ? file.length : typeof file === "number" ? file : 0;
        this.byteCount += size;
        this.#files.push({
            path: this.loader.putText(path, "a path"),
            bytes: typeof file === "object" ? this.loader.put(file) : 0,
            size,
            flag: typeof file === "string" ? flags[file] : undefined,
        });
    }

    setClassified(tiles: readonly structs.Tile[]): void {
        const list = this.#list(tiles, structs.sizes.Tile, (at, tile) =>
            this.loader.write(at, structs.sizes.Tile, (to) =>
                structs.writeTile(to, tile, "what classify gave"),
            ),
        );
        this.#set(offsets.LevelOptions.classified, list);
        this.#set(offsets.LevelOptions.classifiedCount, tiles.length);
    }

    /** Returns the address of a level, which replaces the one before. */
    load(): number {
        const { loader } = this;
        const files = this.#list(this.#files, sizes.LevelFile, (at, file) => {
            loader.setWord(at + offsets.LevelFile.path, file.path);
            loader.setWord(at + offsets.LevelFile.bytes, file.bytes);
            loader.view.setBigUint64(at + offsets.LevelFile.size, BigInt(file.size), true);
            if (file.flag !== undefined) {
                loader.view.setUint8(at + file.flag, 1);
            }
        });
        this.#set(offsets.LevelOptions.files, files);
        this.#set(offsets.LevelOptions.fileCount, this.#files.length);
        loader.wasm.level_destroy(loader.word(this.#level));
        loader.check(loader.wasm.load_level(this.#path, this.#options, this.#level));
        return loader.word(this.#level);
    }

    #set(offset: number, value: number): void {
        this.loader.setWord(this.#options + offset, value);
    }

    #list<T>(values: readonly T[], stride: number, write: (at: number, value: T) => void): number {
        const at = this.loader.allocate(values.length * stride);
        for (const [index, value] of values.entries()) {
            write(at + index * stride, value);
        }
        return at;
    }
}
