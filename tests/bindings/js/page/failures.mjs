import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, quietDungeon } from "./tab.mjs";

const serve = (file, response) => (page) =>
    page.route(`**/${file}`, (route) => route.fulfill(response));
const first = (script) => (page) => page.addInitScript(script);
const policy = {
    "Content-Type": "text/html",
    "Content-Security-Policy": "script-src 'self' 'unsafe-inline'",
};
const broken = { contentType: "text/javascript", body: "export const = ;" };

/** What goes wrong, how it is brought about, and what the page must then say. */
const failures = [
    ["the first module is missing", serve("main.js", { status: 404 }), /Could not load.*main\.js/],
    ["a later module is missing", serve("horde.js", { status: 404 }), /Could not load.*horde\.js/],
    [
        "the package is missing",
        serve("scree/index.js", { status: 404 }),
        /Could not load.*scree\/index\.js/,
    ],
    [
        "the network fails",
        (page) => page.route("**/binary.js", (route) => route.abort()),
        /Could not load/,
    ],
    ["a module has a syntax error", serve("hud.js", broken), /SyntaxError.*hud\.js/],
    ["there is no WebAssembly", first(() => delete window.WebAssembly), /needs WebAssembly, which/],
    [
        "WebAssembly refuses the code",
        serve("binary.js", { ...broken, body: 'export const base64 = "AGFzbQEAAAD/";' }),
        /refused to compile.*CompileError/,
    ],
    [
        "a security policy forbids WebAssembly",
        (page) =>
            page.route(/game=/, async (route) =>
                route.fulfill({ response: await route.fetch(), headers: policy }),
            ),
        /refused to compile/,
    ],
    [
        "there is no WebGL 2",
        first("HTMLCanvasElement.prototype.getContext = () => null"),
        /^This page needs WebGL 2[^(]*$/,
    ],
];

async function assertAlerts({ page }, message) {
    const alert = page.getByRole("alert");
    assert.match(await alert.textContent(), message);
    assert.ok(await alert.isVisible());
    assert.doesNotMatch(await page.innerText("body"), /Loading/);
}

export function testFailures(open) {
    for (const [name, prepare, message] of failures) {
        test(`it says so if ${name}`, async (t) => {
            await assertAlerts(await open(t, quietDungeon, desktop, prepare), message);
        });
    }

    test("it says so if the game throws, and stops", async (t) => {
        const tab = await open(t, quietDungeon);
        await tab.play(0.2);
        await tab.page.evaluate(async () => {
            const { World } = await import("scree");
            World.prototype.step = () => {
                throw new Error("a bad step");
            };
        });
        await tab.play(0.5);
        await assertAlerts(tab, /cannot run.*a bad step/);
        assert.equal(tab.errors.length, 1);
    });

    test("another script's error leaves the game alone", async (t) => {
        const foreign = "reportError(new Error('foreign'))";
        const whileLoading = first(`addEventListener("DOMContentLoaded", () => ${foreign})`);
        const tab = await open(t, quietDungeon, desktop, whileLoading);
        await tab.play(0.1);
        await tab.page.evaluate(foreign);
        assert.equal(tab.errors.length, 2);
        assert.equal(await tab.page.textContent("#alert"), "");
        assert.ok(await tab.page.getByLabel("Halve").isVisible());
    });

    test("the figures change with nothing for a screen reader to announce", async (t) => {
        const tab = await open(t, "?game=loot&count=5000");
        const read = async () => {
            await tab.hold("KeyD", 0.3);
            const { nodes } = await tab.devtools.send("Accessibility.getFullAXTree");
            const byId = new Map(nodes.map((node) => [node.nodeId, node]));
            const isLive = (node) =>
                node !== undefined &&
                (node.properties?.some(
                    ({ name, value }) => name === "live" && value.value !== "off",
                ) ||
                    isLive(byId.get(node.parentId)));
            const textOf = (some) => some.map((node) => node.name?.value ?? "").join("");
            return { all: textOf(nodes), live: textOf(nodes.filter(isLive)) };
        };
        const [before, after] = [await read(), await read()];
        assert.match(after.all, /5000 items/);
        assert.notEqual(after.all, before.all);
        assert.deepEqual([before.live, after.live], ["", ""]);
    });
}
