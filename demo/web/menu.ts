import { parseSettings, readUrl, type Settings, writeUrl } from "./settings.js";

/**
 * The controls that choose the game and the count. Once used, each hands the focus to `stage`,
 * except that a key can press the buttons that scale the count again and again.
 */
export class Menu {
    /** A new object after each choice. */
    settings = readUrl();

    readonly #field = document.querySelector("nav input") as HTMLInputElement;
    readonly #buttons = document.querySelectorAll<HTMLButtonElement>("nav button");

    constructor(stage: HTMLElement) {
        for (const button of this.#buttons) {
            // A press that slides off gives no click, and would leave the focus on the button.
            button.addEventListener("mousedown", (event) => event.preventDefault());
            button.addEventListener("click", ({ detail }) => {
                const byPointer = detail > 0;
                if (byPointer || button.name === "game") {
                    stage.focus();
                }
                if (button.value === this.settings.game) {
                    this.#choose({ ...this.settings }); // It starts again.
                } else if (button.name === "game") {
                    this.#choose(parseSettings(button.value, null));
                } else {
                    this.#chooseCount(String(this.settings.count * Number(button.value)));
                }
            });
        }
        this.#field.addEventListener("focus", () => this.#field.select());
        this.#field.addEventListener("change", () => this.#chooseCount(this.#field.value));
        addEventListener("keydown", ({ key, target }) => {
            if (key === "Escape") {
                this.#field.value = String(this.settings.count);
            }
            if (key === "Escape" || (key === "Enter" && target === this.#field)) {
                stage.focus();
            }
        });
        this.#choose(this.settings);
    }

    #chooseCount(text: string): void {
        const { game, count } = this.settings;
        const settings = parseSettings(game, text, count);
        this.#choose(settings.count === count ? this.settings : settings);
    }

    #choose(settings: Settings): void {
        this.settings = settings;
        writeUrl(settings);
        document.body.dataset.game = settings.game;
        this.#field.value = String(settings.count);
        for (const button of this.#buttons) {
            if (button.name === "game") {
                button.setAttribute("aria-pressed", String(button.value === settings.game));
            }
        }
    }
}
