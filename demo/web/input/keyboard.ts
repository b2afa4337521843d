import { Button, type Buttons } from "./buttons.js";

const bindings: Readonly<Record<string, number>> = {
    ArrowLeft: Button.left,
    KeyA: Button.left,
    ArrowRight: Button.right,
    KeyD: Button.right,
    ArrowUp: Button.up,
    KeyW: Button.up,
    ArrowDown: Button.down,
    KeyS: Button.down,
    Space: Button.act,
    KeyX: Button.blast,
};

export function listenToKeys(buttons: Buttons): void {
    addEventListener("keydown", (event) => {
        const button = bindings[event.code];
        const isShortcut = event.ctrlKey || event.altKey;
        if (event.metaKey) {
            buttons.releaseAll(); // Under Command, macOS sends no keyup for a key that is held.
        } else if (button !== undefined && !isShortcut && !document.activeElement?.closest("nav")) {
            event.preventDefault();
            // A repeat may be of a key that went down as part of a shortcut.
            if (!event.repeat) {
                buttons.press(event.code, button);
            }
        }
    });
    addEventListener("keyup", ({ code }) => buttons.release(code));
    addEventListener("blur", () => buttons.releaseAll());
    addEventListener("contextmenu", () => buttons.releaseAll());
}
