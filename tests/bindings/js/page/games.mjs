import assert from "node:assert/strict";
import { test } from "node:test";
import { colors, quietDungeon, start } from "./tab.mjs";

/** That part of the dungeon on the desktop's screen, in the world's units from the player. */
function around(x, y, width, height) {
    const zoom = 0.85;
    return { x: 400 + x * zoom, y: 225 + y * zoom, width: width * zoom, height: height * zoom };
}

export function testGames(open, picture) {
    test("a horde floods the keep, is blasted back, and at last overruns it", async (t) => {
        const tab = await open(t, "");
        const keep = around(-230, -150, 460, 300);
        const before = await tab.count(colors, keep);
        assert.ok(before.cloak > 20 && before.slime === 0, JSON.stringify(before));
        assert.equal((await tab.play(0.1)).count, 5000);

        assert.ok((await tab.play(8)).score > 50);
        const flood = await tab.count(colors, keep);
        assert.ok(
            flood.slime > 1000 && flood.imp > 300 && flood.ogre > 50 && flood.gem > 10,
            JSON.stringify(flood),
        );
        await tab.page.screenshot({ path: picture });

        for (let left = 60; (await tab.play(1)).health > 0.7; left--) {
            assert.ok(left > 0, "nothing bites");
        }
        const close = around(-80, -40, 160, 80);
        const pressed = await tab.count(colors, close);
        await tab.page.keyboard.press("x");
        await tab.play(0.6);
        const cleared = await tab.count(colors, close);
        assert.ok(cleared.slime < pressed.slime / 3, `${pressed.slime} to ${cleared.slime}`);

        for (let left = 120; (await tab.play(1)).health > 0; left--) {
            assert.ok(left > 0, "the player never falls");
        }
        assert.match(await tab.page.getByRole("status").textContent(), /^Overrun.*\d+ gems/);
        const anew = await tab.play(4.2);
        assert.deepEqual([anew.health, anew.score, tab.errors], [1, 0, []]);
    });

    test("it plays by the browser's own clock", async (t) => {
        const { page } = await open(t, quietDungeon, undefined, (page) =>
            page.addInitScript("requestAnimationFrame = probe.realFrames"),
        );
        await page.keyboard.down("KeyD");
        await page.getByText(/At 1[3-9]\d\d, 960/).waitFor();
        assert.equal(await page.getByRole("status").textContent(), "");
    });

    test("earth gives way to the player, and yields gems", async (t) => {
        const tab = await open(t, quietDungeon);
        const wall = around(-14, 66, 28, 20);
        assert.ok((await tab.count(colors, wall)).earth > 150);
        assert.ok((await tab.hold("ArrowDown", 1.2)).y > start.dungeon.y + 96);
        for (let left = 20; (await tab.hold("ArrowUp", 0.1)).y > start.dungeon.y + 6; left--) {
            assert.ok(left > 0, "the player does not come back");
        }
        assert.ok((await tab.play(1)).score >= 6);
        assert.equal((await tab.count(colors, wall)).earth, 0);
    });

    test("a shut door stops the player, and an open one does not", async (t) => {
        const tab = await open(t, quietDungeon);
        const doorway = around(240, -40, 16, 80);
        assert.ok((await tab.count(colors, doorway)).door > 100);
        await tab.play(2);
        assert.equal((await tab.count(colors, doorway)).door, 0);
        await tab.page.keyboard.press("Space");
        assert.equal((await tab.hold("KeyD", 2.5)).x, start.dungeon.x + 240 - 6);
        assert.ok((await tab.hold("KeyD", 1.5)).x > start.dungeon.x + 256);
    });

    test("the player runs and jumps through the loot, and collects it", async (t) => {
        const tab = await open(t, "?game=loot");
        const first = await tab.play(0.1);
        assert.ok(first.count === 200_000 && first.inSight > 30_000 && first.y === start.loot.y);
        assert.ok((await tab.hold("Space", 0.2)).y < start.loot.y - 30);
        const ran = await tab.hold("KeyD", 2); // Over the hill.
        assert.ok(ran.x > 1750 && ran.score > first.score);
        const seen = await tab.count(colors);
        assert.ok(seen.cloak > 40 && seen.gold > 2000 && seen.rock > 20_000, JSON.stringify(seen));
    });
}
