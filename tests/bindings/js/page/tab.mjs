// A browser tab with the web demo in it. Input is real, but the frames' clock and the random
// numbers are the test's, so that nothing depends on the machine's speed.

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

export const desktop = { viewport: { width: 800, height: 450 } };
export const phone = (width, height, deviceScaleFactor = 1) => ({
    viewport: { width, height },
    deviceScaleFactor,
    hasTouch: true,
    isMobile: true,
});

export function launch() {
    return chromium.launch({
        executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
        args: ["--enable-unsafe-swiftshader", "--disable-quic"], // WebGL without a GPU.
    });
}

/** Runs in the page before its own scripts, and leaves `probe` there. */
function instrument() {
    let [seed, now, waiting, drawing] = [1, 1000, [], true];
    Math.random = () => {
        seed = (seed * 48271) % 2147483647;
        return seed / 2147483647;
    };
    const realFrames = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.probe = {
        realFrames,
        glObjects: 0,
        /** Software WebGL is slow, so only the last frame is drawn, and only if asked. */
        play(tenths, draw) {
            for (let left = 2 * tenths; left > 0; left--) {
                now += 50;
                drawing = draw && left === 1;
                for (const callback of waiting.splice(0)) {
                    try {
                        callback(now);
                    } catch (error) {
                        reportError(error);
                    }
                }
            }
        },
    };

    const gl = WebGL2RenderingContext.prototype;
    const { drawArrays } = gl;
    gl.drawArrays = function (mode, first, count) {
        drawArrays.call(this, mode, first, drawing ? count : 0);
    };
    for (const name of Object.keys(gl).filter((key) => /^(create|delete)/.test(key))) {
        const original = gl[name];
        gl[name] = function (...args) {
            probe.glObjects += name.startsWith("create") ? 1 : -1;
            return original.apply(this, args);
        };
    }
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (...args) {
        const context = getContext.apply(this, args);
        probe.loser ??= context?.getExtension("WEBGL_lose_context");
        return context;
    };
}

export class Tab {
    /** What the page has thrown. */
    errors = [];

    /** `prepare` gets Playwright's page before it loads. */
    static async open(browser, url, device = desktop, prepare = undefined) {
        const tab = new Tab();
        tab.page = await browser.newPage(device);
        tab.page.setDefaultTimeout(120_000);
        tab.page.on("pageerror", (error) => tab.errors.push(error));
        tab.devtools = await tab.page.context().newCDPSession(tab.page);
        await tab.page.addInitScript(instrument);
        await prepare?.(tab.page);
        await tab.page.goto(url);
        return tab;
    }

    /** Plays for that long, in tenths of a second at the finest, and returns what the page shows. */
    async play(seconds, draw = false) {
        const [figures, score, health] = await this.page.evaluate(
            ([tenths, draw]) => {
                probe.play(tenths, draw);
                const [figures, score, health] = ["figures", "score", "health"].map((id) =>
                    document.getElementById(id),
                );
                return [figures.textContent, score.textContent, health.value];
            },
            [Math.round(10 * seconds), draw],
        );
        const [count, inSight, , x, y] = figures.match(/[\d.]*\d/g)?.map(Number) ?? [];
        return { count, inSight, x, y, health, score: Number(score.match(/\d+/g)?.at(-1)) };
    }

    async hold(key, seconds) {
        await this.page.keyboard.down(key);
        const shown = await this.play(seconds);
        await this.page.keyboard.up(key);
        return shown;
    }

    /** How far the player goes in a short while. */
    async drift() {
        const [from, to] = [await this.play(0.1), await this.play(0.1)];
        return { x: to.x - from.x, y: to.y - from.y };
    }

    /** For a touchEnd, the points are the fingers that lift. Otherwise they are all that are down. */
    async touch(type, ...touchPoints) {
        await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    }

    async centerOf(selector) {
        const { x, y, width, height } = await this.page.locator(selector).boundingBox();
        return { x: x + width / 2, y: y + height / 2 };
    }

    /** Draws a frame, and counts the pixels of each colour in a screenshot, or in `clip` of it. */
    async count(colors, clip = undefined) {
        await this.play(0.1, true);
        const png = await this.page.screenshot({
            clip,
            style: "body > :not(canvas) { opacity: 0 }",
        });
        return this.page.evaluate(
            async ([base64, colors]) => {
                const file = await fetch(`data:image/png;base64,${base64}`);
                const image = await createImageBitmap(await file.blob());
                const pen = new OffscreenCanvas(image.width, image.height).getContext("2d", {
                    willReadFrequently: true,
                });
                pen.drawImage(image, 0, 0);
                const { data } = pen.getImageData(0, 0, image.width, image.height);
                const counts = {};
                for (const [name, color] of Object.entries(colors)) {
                    counts[name] = 0;
                    for (let at = 0; at < data.length; at += 4) {
                        counts[name] += color.every((part, i) => Math.abs(data[at + i] - part) < 16)
                            ? 1
                            : 0;
                    }
                }
                return counts;
            },
            [png.toString("base64"), colors],
        );
    }
}

/** Colours of the art, as they look near the player. */
export const colors = {
    cloak: [61, 139, 255],
    slime: [95, 208, 104],
    imp: [240, 84, 79],
    ogre: [160, 104, 232],
    gem: [32, 200, 232],
    door: [208, 149, 45],
    earth: [167, 104, 60],
    gold: [242, 191, 64],
    rock: [77, 84, 110],
};

/** The two games with next to nothing in them, and where the player starts. */
export const quietDungeon = "?game=dungeon&count=1";
export const quietLoot = "?game=loot&count=100";
export const start = { dungeon: { x: 1280, y: 960 }, loot: { x: 1350, y: 562 } };
export const still = { x: 0, y: 0 };
