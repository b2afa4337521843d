/** One bit for each thing that the player can press. */
export const Button = { left: 1, right: 2, up: 4, down: 8, act: 16, blast: 32 } as const;

/** What is pressed, and by which key or pad. Two may hold the same button. */
export class Buttons {
    readonly #holders = new Map<string, number>();
    #held = 0;
    #tapped = 0;

    press(holder: string, button: number): void {
        this.#holders.set(holder, button);
        this.#held |= button;
        this.#tapped |= button;
    }

    release(holder: string): void {
        this.#holders.delete(holder);
        this.#held = [...this.#holders.values()].reduce((all, button) => all | button, 0);
    }

    releaseAll(): void {
        this.#holders.clear();
        this.#held = 0;
    }

    /** Those that are held, and those that went down and up since the last call. */
    take(): number {
        const down = this.#held | this.#tapped;
        this.#tapped = 0;
        return down;
    }
}
