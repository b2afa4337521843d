import assert from "node:assert/strict";
import { test } from "node:test";

test("without Symbol.dispose, as in Safari, `using` works as bundlers compile it", async () => {
    const real = Symbol;
    globalThis.Symbol = new Proxy(real.bind(), {
        get: (_, key) => (key === "dispose" ? undefined : real[key]),
    });
    const { Snapshot, TileMap, World } = await import("scree");
    globalThis.Symbol = real;

    const map = TileMap.fromText("#", { x: 1, y: 1 });
    const [world, snapshot] = [new World(map), new Snapshot()];
    for (const owner of [snapshot, world, map]) {
        owner[Symbol.for("Symbol.dispose")]();
    }
    assert.throws(() => map.bounds(), /freed/);
    assert.throws(() => world.step(0), /freed/);
});
