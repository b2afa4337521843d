// Usage: node page.mjs URL PICTURE. Plays the web demo in headless Chromium, with real key events,
// and saves a picture of it.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

const [url, picture] = process.argv.slice(2);
const browser = await chromium.launch({
    executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"], // WebGL without a GPU.
});
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.setDefaultTimeout(120_000);
page.on("pageerror", assert.ifError);
await page.goto(url);

/** Waits until the status line's figures pass the test. */
async function until(passes) {
    for (const deadline = Date.now() + 120_000; ; await page.waitForTimeout(20)) {
        const text = await page.textContent("output");
        const figures = text.match(/[\d.]*\d/g)?.map(Number) ?? [];
        const [items, inSight, collected, , x, y] = figures;
        if (figures.length === 6 && passes({ items, inSight, collected, x, y })) {
            return { x, y };
        }
        assert.ok(Date.now() < deadline, `it stays at: ${text}`);
    }
}

async function hold(key, passes) {
    await page.keyboard.down(key);
    const place = await until(passes);
    await page.keyboard.up(key);
    return place;
}

const floor = 36 * 16 - 14;
await until(({ items, inSight, y }) => items === 200_000 && inSight > 30_000 && y === floor);
await hold("Space", ({ y }) => y < floor - 30);
await hold("ArrowLeft", ({ x }) => x === 16 + 6);
await hold("KeyD", ({ x, collected }) => x > 500 && collected > 0); // Over the hill.
await page.screenshot({ path: picture });

// What is drawn: how many pixels have each colour.
const counts = await page.evaluate(
    async (png) => {
        const image = await createImageBitmap(
            await (await fetch(`data:image/png;base64,${png}`)).blob(),
        );
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        const { data } = context.getImageData(0, 80, image.width, image.height - 80);
        const colors = { player: [255, 255, 255], gold: [242, 191, 64], rock: [77, 84, 110] };
        return Object.entries(colors).map(([name, color]) => {
            let pixels = 0;
            for (let at = 0; at < data.length; at += 4) {
                pixels += color.every((part, i) => Math.abs(data[at + i] - part) < 3) ? 1 : 0;
            }
            return [name, pixels];
        });
    },
    (await page.screenshot()).toString("base64"),
);
const { player, gold, rock } = Object.fromEntries(counts);
assert.ok(player > 300 && gold > 5000 && rock > 20_000, JSON.stringify(counts));
await browser.close();
