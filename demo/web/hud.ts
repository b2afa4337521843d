import type { Game } from "./game.js";

const status = document.getElementById("status") as HTMLElement;
const score = document.getElementById("score") as HTMLElement;
const figures = document.getElementById("figures") as HTMLElement;
const health = document.getElementById("health") as HTMLMeterElement;
const charge = document.getElementById("charge") as HTMLMeterElement;

/** Screen readers speak this, so it is for rare news. */
export function announce(text: string): void {
    if (status.textContent !== text) {
        status.textContent = text;
    }
}

/** None of these is in a live region. */
export function showFigures(game: Game, stepTime: number): void {
    const { x, y } = game.center;
    score.textContent = game.score();
    figures.textContent = `${game.figures()}. Step ${stepTime.toFixed(1)} ms. At ${x.toFixed()}, ${y.toFixed()}.`;
    health.value = game.health;
    charge.value = game.charge;
}

/** Ends the loading, and takes back any error that the page has shown meanwhile. */
export function showPlaying(): void {
    if (document.body.className !== "playing") {
        document.body.className = "playing";
        (document.getElementById("alert") as HTMLElement).textContent = "";
    }
}
