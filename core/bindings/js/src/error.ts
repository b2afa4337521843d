import { statuses } from "./generated/exports.js";

/** Bad input, or memory that ran out. The message names the cause, and the world still works. */
export class ScreeError extends Error {
    override readonly name = "ScreeError";

    constructor(
        message: string,
        readonly code: "badInput" | "outOfMemory" = "badInput",
    ) {
        super(message);
    }
}

/** @internal */
export function errorOf(status: number, message: string): ScreeError {
    return new ScreeError(message, status === statuses.outOfMemory ? "outOfMemory" : "badInput");
}
