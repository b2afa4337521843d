// Where a level's files come from.

import { reject } from "../checks.js";
import { ScreeError } from "../error.js";
import type { LevelOptions } from "./types.js";

/** The loader's limit on all the files of one level. */
export const mostBytes = 128 * 2 ** 20;

/** A file past the limit is not read, and is only its size. */
export type Fetched = Uint8Array | number | "missing" | "unreadable";

export interface Source {
    /** The path by which the loader knows a file that the game names. */
    pathOf(name: string | URL): string;
    /** The name up to its last part, for messages. */
    folderOf(name: string | URL): string;
    read(path: string): Promise<Fetched>;
    /** The project files near a map, if folders can be listed. */
    projectsNear?(path: string): Promise<string[]>;
}

export function folderOf(path: string): string {
    return path.slice(0, path.lastIndexOf("/") + 1);
}

/** The steps from a folder to a file. The loader resolves `..` as text, which a link can belie. */
export function route(folder: string, path: string): string[] {
    const [from, to] = [folder.split("/").slice(0, -1), path.split("/")];
    while (from.length > 0 && to.length > 1 && from[0] === to[0]) {
        from.shift();
        to.shift();
    }
    return [...from.map(() => ".."), ...to];
}

export function callerSource(readFile: NonNullable<LevelOptions["readFile"]>): Source {
    return {
        pathOf: String,
        folderOf: (name) => folderOf(String(name)),
        async read(path) {
            const contents = await readFile(path);
            if (contents === undefined || contents === null) {
                return "missing";
            }
            const isWrapped = contents instanceof ArrayBuffer || contents instanceof Blob;
            if (typeof contents !== "string" && !isWrapped && !ArrayBuffer.isView(contents)) {
                reject(`what readFile gave for ${path}`, contents, "bytes, text or undefined");
            }
            const blob = new Blob([contents as BlobPart]);
            return blob.size > mostBytes ? blob.size : new Uint8Array(await blob.arrayBuffer());
        },
    };
}

async function readBody(response: Response): Promise<Fetched> {
    const promised = Number(response.headers.get("content-length"));
    if (promised > mostBytes) {
        await response.body?.cancel();
        return promised;
    }
    let size = 0;
    const limited = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, stream) {
            size += chunk.length;
            if (size > mostBytes) {
                throw new Error("it has more bytes than the limit of 128 MiB");
            }
            stream.enqueue(chunk);
        },
    });
    const body = new Response(response.body?.pipeThrough(limited));
    const bytes = new Uint8Array(await body.arrayBuffer());
    // A development server answers for a missing file with its front page.
    const start = new TextDecoder().decode(bytes.subarray(0, 100));
    return /^\s*<(!doctype )?html/i.test(start) ? "missing" : bytes;
}

async function readResponse(response: Response): Promise<Fetched> {
    if (response.ok) {
        return readBody(response);
    }
    await response.body?.cancel();
    if (response.status === 404 || response.status === 410) {
        return "missing";
    }
    if (response.status === 401 || response.status === 403) {
        return "unreadable";
    }
    throw new Error(`the server answered ${response.status}`);
}

/** An escape that is not UTF-8, like a lone percent sign, stands for itself. */
function pathIn({ pathname, protocol }: URL): string {
    const decode = (escapes: string): string => {
        try {
            return decodeURIComponent(escapes);
        } catch {
            return escapes;
        }
    };
    return pathname.startsWith("/")
        ? pathname.replace(/(%[\da-f]{2})+/gi, decode).replace(/\/+/g, "/")
        : protocol; // data: or blob:
}

/** Files that a level names come from the server that gave it, wherever their paths lead. */
export function webSource(level: URL, base: string | URL): Source {
    const named = new Map<string, URL>();
    const home = pathIn(level);
    let redirected = level;
    const beside = (path: string): URL | undefined => {
        const steps = route(folderOf(home), path).map(encodeURIComponent);
        return home.startsWith("/") ? new URL(`./${steps.join("/")}`, redirected) : undefined;
    };
    return {
        pathOf(name) {
            const url = new URL(name, base);
            named.set(pathIn(url), url);
            return pathIn(url);
        },
        folderOf: (name) => folderOf(String(name).replace(/[?#].*/, "")),
        async read(path) {
            const url = named.get(path) ?? beside(path);
            try {
                const response = url && (await fetch(url));
                if (path === home && response?.redirected) {
                    redirected = new URL(response.url);
                }
                return response ? await readResponse(response) : "missing";
            } catch (cause) {
                const why = cause instanceof Error ? cause.message : String(cause);
                const error = new ScreeError(`${path}: cannot read the file: ${why}`);
                throw Object.assign(error, { cause });
            }
        },
    };
}
