import assert from "node:assert/strict";
import { test } from "node:test";
import { colors, phone, quietDungeon } from "./tab.mjs";

/** Loses or restores the context, and waits until the page has heard of it. */
function setContext(tab, state) {
    return tab.page.evaluate(
        (state) =>
            new Promise((resolve, reject) => {
                const canvas = document.querySelector("canvas");
                canvas.addEventListener(
                    `webglcontext${state}`,
                    (event) => {
                        const doomed = state === "lost" && !event.defaultPrevented;
                        setTimeout(
                            doomed ? reject : resolve,
                            0,
                            "the page did not ask for it back",
                        );
                    },
                    { once: true },
                );
                state === "lost" ? probe.loser.loseContext() : probe.loser.restoreContext();
            }),
        state,
    );
}

async function assertShows(tab, name) {
    const seen = await tab.count({ cloak: colors.cloak, [name]: colors[name] });
    assert.ok(seen.cloak > 20 && seen[name] > 1000, JSON.stringify(seen));
    assert.equal(await tab.page.getByRole("status").textContent(), "");
    assert.deepEqual(tab.errors, []);
}

export function testGraphics(open) {
    test("it draws at the screen's pixel ratio, also after that changes", async (t) => {
        const tab = await open(t, quietDungeon, phone(320, 500, 3));
        const drawn = async () => {
            return tab.page.evaluate(() => {
                const gl = document.querySelector("canvas").getContext("webgl2");
                probe.play(1, true);
                const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
                const pixel = new Uint8Array(4);
                const below = Math.round(6 * devicePixelRatio);
                gl.readPixels(
                    width / 2,
                    height / 2 - below,
                    1,
                    1,
                    gl.RGBA,
                    gl.UNSIGNED_BYTE,
                    pixel,
                );
                return { width, height, onCloak: pixel[2] > 200 && pixel[0] < 100 };
            });
        };
        assert.deepEqual(await drawn(), { width: 960, height: 1500, onCloak: true });
        for (const [width, height, deviceScaleFactor] of [
            [320, 500, 1.5],
            [500, 320, 2],
        ]) {
            await tab.devtools.send("Emulation.setDeviceMetricsOverride", {
                width,
                height,
                deviceScaleFactor,
                mobile: true,
            });
            await tab.page.waitForFunction(
                ([width, ratio]) => innerWidth === width && devicePixelRatio === ratio,
                [width, deviceScaleFactor],
                { polling: 20 },
            );
            assert.deepEqual(await drawn(), {
                width: width * deviceScaleFactor,
                height: height * deviceScaleFactor,
                onCloak: true,
            });
        }
    });

    test("a lost context comes back each time, and the game waits for it", async (t) => {
        const tab = await open(t, quietDungeon);
        await setContext(tab, "lost"); // Before the first frame.
        await tab.play(0.1);
        await setContext(tab, "restored");
        await assertShows(tab, "earth");

        const { x } = await tab.play(0.1);
        await setContext(tab, "lost");
        assert.equal((await tab.hold("KeyD", 0.5)).x, x);
        assert.match(await tab.page.getByRole("status").textContent(), /Paused/);
        await setContext(tab, "restored");
        await assertShows(tab, "earth");

        await setContext(tab, "lost");
        await tab.page.getByRole("button", { name: "Loot" }).click();
        await tab.play(0.1);
        await setContext(tab, "restored");
        await assertShows(tab, "rock");
    });

    test("a context that is lost while it is being set up comes back", async (t) => {
        const tab = await open(t, quietDungeon);
        await tab.page.evaluate(
            () =>
                new Promise((resolve) => {
                    const gl = document.querySelector("canvas").getContext("webgl2");
                    gl.canvas.addEventListener("webglcontextlost", () => setTimeout(resolve));
                    gl.linkProgram = () => {
                        delete gl.linkProgram;
                        probe.loser.loseContext();
                    };
                    probe.play(1, true);
                }),
        );
        await setContext(tab, "restored");
        await assertShows(tab, "earth");
    });
}
