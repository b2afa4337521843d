// What the core's module and the loaders' have in common.

export interface Runtime {
    readonly memory: WebAssembly.Memory;
    readonly _initialize: () => void;
    readonly malloc: (size: number) => number;
    readonly free: (at: number) => void;
}

/** A module is part of its script, so importing needs no fetch, no await and no bundler plug-in. */
export function decode(base64: string): Uint8Array<ArrayBuffer> {
    const letters = atob(base64);
    const code = new Uint8Array(letters.length);
    for (let index = 0; index < code.length; index++) {
        code[index] = letters.charCodeAt(index);
    }
    return code;
}

// The C library wants these for a standard error stream, to which scree writes nothing.
const badFile = (): number => 8;
export const imports = {
    wasi_snapshot_preview1: { fd_close: badFile, fd_seek: badFile, fd_write: badFile },
};

export function textAt({ memory }: Runtime, at: number): string {
    const bytes = new Uint8Array(memory.buffer, at);
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(
        bytes.subarray(0, bytes.indexOf(0)),
    );
}
