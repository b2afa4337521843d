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
