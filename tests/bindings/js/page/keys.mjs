import assert from "node:assert/strict";
import { test } from "node:test";
import { colors, quietDungeon, start, still } from "./tab.mjs";

export function testKeys(open) {
    test("a tap of X between two frames clears the loot all round", async (t) => {
        const tab = await open(t, "?game=loot&count=60000");
        const above = { x: 320, y: 290, width: 160, height: 60 };
        await tab.play(0.5);
        const before = await tab.count(colors, above);
        await tab.page.keyboard.press("x");
        await tab.play(0.2);
        const after = await tab.count(colors, above);
        assert.ok(
            before.gold > 30 && after.gold < before.gold / 3,
            `${before.gold} to ${after.gold}`,
        );
    });

    test("a shortcut does not move the player, and is left to the browser", async (t) => {
        const tab = await open(t, quietDungeon);
        const { keyboard } = tab.page;
        await tab.page.evaluate(() =>
            addEventListener("keydown", (event) => {
                probe.taken ||= event.defaultPrevented && !event.repeat;
            }),
        );
        for (const modifier of ["Control", "Meta", "Alt"]) {
            for (const key of ["KeyD", "KeyA", "KeyS"]) {
                await keyboard.down(modifier);
                await keyboard.down(key);
                await tab.play(0.1);
                await keyboard.up(modifier);
                await keyboard.down(key); // It repeats.
                const { x, y } = await tab.play(0.1);
                await keyboard.up(key);
                assert.deepEqual({ x, y }, start.dungeon, `${modifier}+${key}`);
            }
        }
        assert.equal(await tab.page.evaluate(() => probe.taken), false);
    });

    test("brushing Ctrl or Alt does not stop a held key", async (t) => {
        const tab = await open(t, quietDungeon);
        await tab.page.keyboard.down("KeyD");
        for (const modifier of ["Control", "Alt"]) {
            await tab.page.keyboard.press(modifier);
            assert.ok((await tab.drift()).x > 0, modifier);
        }
    });

    test("a key whose keyup may never come does not stay down", async (t) => {
        const tab = await open(t, quietDungeon);
        const { page } = tab;
        for (const interrupt of [
            () => page.keyboard.press("Meta"),
            () => page.evaluate(() => dispatchEvent(new Event("blur"))),
            () => page.mouse.click(400, 300, { button: "right" }),
        ]) {
            await page.keyboard.down("KeyD");
            assert.ok((await tab.drift()).x > 0);
            await interrupt();
            assert.deepEqual(await tab.drift(), still, `${interrupt}`);
            await page.keyboard.up("KeyD");
        }
    });
}
