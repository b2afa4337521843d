import assert from "node:assert/strict";
import { test } from "node:test";
import { colors, phone, quietDungeon, quietLoot, start, still } from "./tab.mjs";

export function testTouch(open) {
    test("one thumb runs while the other jumps", async (t) => {
        const tab = await open(t, quietLoot, phone(390, 640));
        const { y: height } = await tab.page.locator("#stick").boundingBox();
        const above = await tab.count(colors, { x: 0, y: 0, width: 390, height });
        assert.ok(above.cloak > 40, "the player is under the controls");
        const thumb = { id: 0, ...(await tab.centerOf("#stick")) };
        const other = { id: 1, ...(await tab.centerOf("#act")) };
        await tab.touch("touchStart", thumb);
        thumb.x -= 60;
        await tab.touch("touchMove", thumb);
        await tab.touch("touchStart", thumb, other);
        const { x, y } = await tab.play(0.2);
        assert.ok(x < start.loot.x - 30 && y < start.loot.y - 30, `${x}, ${y}`);

        await tab.touch("touchEnd", other);
        await tab.play(1.5);
        const running = await tab.drift();
        assert.ok(running.x < -15 && running.y >= 0, JSON.stringify(running));
        await tab.touch("touchEnd", thumb);
        assert.equal((await tab.drift()).x, 0);
    });

    test("a touch that is cancelled lets go, and a stray finger does not steer", async (t) => {
        const tab = await open(t, quietDungeon, phone(700, 340));
        const charge = () => tab.page.evaluate(() => document.getElementById("charge").value);
        const thumb = { id: 0, x: 200, y: 200 };
        const other = { id: 1, ...(await tab.centerOf("#blast")) };
        const stray = { id: 2, x: 400, y: 200 };
        await tab.touch("touchStart", thumb);
        Object.assign(thumb, { x: 250, y: 150 });
        await tab.touch("touchMove", thumb);
        await tab.touch("touchStart", thumb, other);
        await tab.touch("touchStart", thumb, other, stray);
        await tab.touch("touchMove", thumb, other, { ...stray, x: 100 });
        const { x, y } = await tab.drift();
        assert.ok(x > 5 && y < -5 && (await charge()) < 0.5, `${x}, ${y}`);

        await tab.touch("touchCancel");
        assert.deepEqual(await tab.drift(), still);
        await tab.play(4);
        assert.equal(await charge(), 1);
    });

    test("the controls fit a small phone either way up, clear of each other and of the player", async (t) => {
        const tab = await open(t, "?count=1", phone(320, 568));
        await tab.play(0.1);
        for (const [width, height] of [
            [320, 568],
            [568, 320],
            [390, 844],
        ]) {
            await tab.page.setViewportSize({ width, height });
            const parts = await tab.page
                .locator("nav > *, #standing, #figures, #stick, #pad button, footer p:visible")
                .all();
            const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
            boxes.push({ x: width / 2 - 12, y: height / 2 - 12, width: 24, height: 24 });
            assert.equal(boxes.length, 12);
            for (const [index, a] of boxes.entries()) {
                const label = `part ${index} at ${width} by ${height}`;
                assert.ok(
                    a.x >= 0 && a.y >= 0 && a.x + a.width <= width && a.y + a.height <= height,
                    label,
                );
                const meets = (b) =>
                    a.x < b.x + b.width &&
                    b.x < a.x + a.width &&
                    a.y < b.y + b.height &&
                    b.y < a.y + a.height;
                assert.equal(boxes.filter(meets).length, 1, label);
            }
        }
    });
}
