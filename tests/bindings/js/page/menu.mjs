import assert from "node:assert/strict";
import { test } from "node:test";
import { colors, desktop, quietDungeon, quietLoot, start } from "./tab.mjs";

const queryOf = (tab) => new URL(tab.page.url()).search;

export function testMenu(open) {
    test("the menu changes the game and the count, and a reload keeps them", async (t) => {
        const tab = await open(t, quietDungeon);
        const { page } = tab;
        await page.getByRole("button", { name: "Loot" }).click();
        assert.equal(queryOf(tab), "?game=loot&count=200000");
        await page.getByLabel("items").fill("3,000");
        await page.keyboard.press("Enter");
        assert.equal((await tab.play(0.1)).count, 3000);
        await page.getByLabel("Halve").click();
        await page.getByLabel("items").fill("lots");
        await page.keyboard.press("Enter");
        assert.equal(await page.getByLabel("items").inputValue(), "1500");
        await page.reload();
        assert.equal((await tab.play(0.1)).count, 1500);
        assert.ok((await tab.count(colors)).rock > 20_000);
    });

    test("a key halves the count again and again, and a restart keeps it", async (t) => {
        const tab = await open(t, "?game=dungeon&count=40");
        await tab.hold("KeyD", 0.2);
        await tab.page.getByLabel("Halve").press("Enter");
        await tab.page.keyboard.press("Enter");
        await tab.page.keyboard.press("Escape");
        assert.ok((await tab.hold("KeyD", 0.2)).x > start.dungeon.x);
        await tab.page.getByRole("button", { name: "Dungeon" }).click();
        assert.equal((await tab.play(0.1)).x, start.dungeon.x);
        assert.equal(queryOf(tab), "?game=dungeon&count=10");
    });

    test("a bad value in the URL gives way to a good one", async (t) => {
        for (const [query, game, count] of [
            ["?game=constructor&count=many", "dungeon", 5000],
            ["?count=-3", "dungeon", 5000],
            ["?count=1e99", "dungeon", 40_000],
            ["?game=loot&count=7.4", "loot", 7],
            ["?game=loot&count=2.000", "loot", 2000],
        ]) {
            const tab = await open(t, query);
            assert.equal((await tab.play(0.1)).count, count);
            assert.deepEqual(Object.fromEntries(new URLSearchParams(queryOf(tab))), {
                game,
                count: `${count}`,
            });
        }
    });

    test("switching again and again leaks nothing", async (t) => {
        // With no finalizers, whatever the page does not free stays.
        const tab = await open(t, "", desktop, (page) =>
            page.addInitScript(() => {
                window.FinalizationRegistry = class extends FinalizationRegistry {
                    constructor() {
                        super(() => {});
                    }
                    register(...args) {
                        probe.unfreed = (probe.unfreed ?? 0) + 1;
                        super.register(...args);
                    }
                    unregister(token) {
                        probe.unfreed--;
                        return super.unregister(token);
                    }
                };
            }),
        );
        const cycle = (times) =>
            tab.page.evaluate(async (times) => {
                const field = document.querySelector("input");
                for (let left = 2 * times; left > 0; left--) {
                    document.querySelector("[aria-pressed=false]").click();
                    field.value = "2000";
                    field.dispatchEvent(new Event("change"));
                    probe.play(1, false);
                }
                const { wasm } = await import("/scree/memory.js");
                return [wasm.memory.buffer.byteLength, probe.glObjects, probe.unfreed];
            }, times);
        const warm = await cycle(3);
        assert.equal(warm[2], 1);
        assert.deepEqual(await cycle(15), warm);
        assert.deepEqual(tab.errors, []);
    });

    test("keys that are typed into the menu do not play, and then play again", async (t) => {
        const tab = await open(t, quietLoot);
        const { page } = tab;
        const field = page.getByLabel("items");
        for (const leave of [
            () => page.keyboard.press("Enter"),
            () => page.keyboard.press("Escape"),
            () => page.mouse.click(400, 300),
            () => page.getByLabel("Double").click(),
            async () => {
                await page.getByLabel("Halve").press("Space");
                await page.keyboard.press("Escape");
            },
        ]) {
            const before = await tab.play(1.2);
            await field.click();
            await page.keyboard.type("d d");
            const typed = await tab.play(0.2);
            assert.deepEqual(
                [typed.x, typed.y, await field.inputValue()],
                [before.x, before.y, "d d"],
            );

            await leave();
            const { count, x } = await tab.play(0.1);
            await page.keyboard.press("Space");
            const played = await tab.hold("ArrowRight", 0.2);
            assert.ok(played.x > x && played.y < start.loot.y, `${leave}`);
            assert.deepEqual([played.count, await field.inputValue()], [count, `${count}`]);
            assert.equal((await tab.drift()).x, 0);
        }
    });
}
