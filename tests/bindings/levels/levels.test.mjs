// What is particular to `scree/levels`. report.mjs checks that it reads what C++ reads.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, symlink } from "node:fs/promises";
import { createServer } from "node:http";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ScreeError, Tile } from "scree";
import { loadLevel } from "scree/levels";

const cave = "levels/files/maps/höhle.tmx";
const projects = ["levels/files/game.tiled-project", "levels/files/game.world"];
const fromDisk = (path) => readFile(path).catch(() => undefined);
const fromText = (text, options) => loadLevel("level", { readFile: () => text, ...options });
const shapesOf = ({ tiles }, row = 0) =>
    Array.from({ length: tiles.bounds().width }, (_, column) => tiles.get({ column, row }).shape);

function expectTheCave(level) {
    assert.deepEqual(shapesOf(level), ["empty", "oneWay", "empty"]);
    assert.deepEqual(shapesOf(level, 1), ["solid", "solid", "floor"]);
    assert.deepEqual(level.markers[0].properties, { gold: "50" });
    assert.deepEqual({ ...level.worldPosition }, { x: 48, y: -32 });
}

const expectFailure = (promise, message) =>
    assert.rejects(promise, (error) => {
        assert.ok(error instanceof ScreeError, String(error));
        assert.match(error.message, message);
        return true;
    });

async function serve(context, answer) {
    const server = createServer(answer).listen(0, "127.0.0.1");
    await once(server, "listening");
    context.after(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}/`;
}

test("a level comes from a path, or from a file's URL", async () => {
    const names = [cave, `./${cave}`, pathToFileURL(cave), pathToFileURL(cave).href];
    for (const level of await Promise.all(names.map((name) => loadLevel(name)))) {
        expectTheCave(level);
    }
});

test("a linked folder leads to its own tilesets", async () => {
    await symlink("levels/files/maps", "linked?maps");
    const level = await loadLevel("linked?maps/höhle.tmx");
    assert.equal(shapesOf(level)[1], "oneWay");
    assert.ok(
        level.warnings.some((each) => each.startsWith("linked?maps/höhle.tmx: the template")),
    );
});

test("a level comes from memory in any form, and each file is asked for once", async () => {
    const forms = [
        (bytes) => bytes,
        (bytes) => bytes.toString(),
        (bytes) => Uint8Array.from(bytes).buffer,
        (bytes) => new Blob([bytes]),
    ];
    for (const form of forms) {
        const asked = [];
        const read = async (path) => {
            asked.push(path);
            const bytes = await fromDisk(path);
            return bytes && form(bytes);
        };
        expectTheCave(await loadLevel(cave, { readFile: read, projectFiles: projects }));
        assert.equal(asked.length, 6);
        assert.ok(asked.includes("levels/files/tile sets/rock#1.xml"));
    }
    const { warnings } = await loadLevel(cave, { readFile: fromDisk });
    assert.match(warnings.join(), /\.tiled-project/);
});

test("a level comes from a server, whose front page is no file", async (context) => {
    const site = await serve(context, async (request, response) => {
        if (request.url === "/50%de/latest") {
            response.writeHead(302, { location: encodeURI(`/${cave}`) }).end();
            return;
        }
        const path = decodeURIComponent(new URL(request.url, site).pathname.slice(1));
        response.end((await fromDisk(path)) ?? "<!DOCTYPE html><title>Game</title>");
    });
    const level = await loadLevel(`${site}${cave}?v=a/2`, {
        projectFiles: projects.map((name) => new URL(name, site)),
    });
    expectTheCave(level);
    assert.ok(
        level.warnings.includes(
            `${site}${cave}: the template "gone.tx" is missing; its objects have only what this file says`,
        ),
    );
    assert.equal(shapesOf(await loadLevel(`${site}50%de/latest`))[1], "oneWay");
    await expectFailure(loadLevel(`${site}none.tmx`), /^http.*none\.tmx: cannot read .* missing/);
    assert.deepEqual(shapesOf(await loadLevel("data:,%23.=")), ["solid", "empty", "oneWay"]);
});

test("a server's refusal or endless answer is named", async (context) => {
    const site = await serve(context, ({ url }, response) => {
        if (url === "/endless") {
            const pour = () => response.write(Buffer.alloc(1 << 20, "#"));
            response.on("drain", pour);
            pour();
        } else if (url === "/huge") {
            response.writeHead(200, { "content-length": 2 ** 40 }).write("#");
        } else {
            response.writeHead(Number(url.slice(1))).end();
        }
    });
    await expectFailure(loadLevel(`${site}404`), /404: cannot read the file: it is missing/);
    await expectFailure(loadLevel(`${site}403`), /access is denied/);
    await expectFailure(loadLevel(`${site}500`), /the server answered 500/);
    await expectFailure(loadLevel(`${site}huge`), /has 1099511627776 bytes, more than the limit/);
    await expectFailure(loadLevel(`${site}endless`), /limit of 128 MiB/);
});

test("files are no longer fetched once they pass the limit together", async () => {
    const sets = Array.from({ length: 200 }, (_, i) => ({ firstgid: i + 1, source: `${i}.tsx` }));
    const size = { width: 1, height: 1, tilewidth: 8, tileheight: 8 };
    const map = JSON.stringify({ type: "map", orientation: "orthogonal", ...size, tilesets: sets });
    const tileset = Buffer.from('<tileset tilewidth="8"/>'.padEnd(10 << 20));
    let count = 0;
    const read = (path) => (++count && path === "map" ? map : tileset);
    await expectFailure(loadLevel("map", { readFile: read }), /pass the limit of 128 MiB/);
    assert.ok(count < 20, `${count} files`);
});

test("a file whose name is not plain text is missing", async () => {
    const size = 'width="1" height="1" tilewidth="8" tileheight="8"';
    const maps = [
        `<map ${size}><tileset source="&#xD800;"/></map>`,
        `<map ${size}><tileset source="&#xFEFF;a"/></map>`,
        '{"type":"map","width":1,"height":1,"tilewidth":8,"tileheight":8,"tilesets":[{"source":"a\\u0000b"}]}',
    ];
    for (const map of maps) {
        const read = (path) => (path === "map" ? map : undefined);
        assert.match((await loadLevel("map", { readFile: read })).warnings[0], /is missing/);
    }
});

test("every option reaches the loader", async () => {
    assert.deepEqual(shapesOf(await fromText("0,7", { csvEmpty: 7 })), ["solid", "empty"]);
    const scaled = await loadLevel(cave, { tileSize: { x: 32, y: 8 } });
    assert.deepEqual({ ...scaled.markers[0].box.position }, { x: 9, y: 1 });
    await expectFailure(loadLevel(cave, { layer: "Nö" }), /"Nö"/);
    const ledges = await loadLevel(cave, {
        oneWayLayer: "Collision zlib,Collision gzip,Collision zstd",
    });
    assert.equal(shapesOf(ledges, 1)[0], "oneWay");
    await expectFailure(loadLevel("levels/fixtures/world.ldtk", { level: "Attic" }), /"Attic"/);
});

test("classify decides each tile, and what it throws passes through", async () => {
    const seen = [];
    const classify = (source) => {
        seen.push(source);
        return source.name === "Fern" ? Tile.withTag(Tile.solid, 5) : source.tile;
    };
    const level = await loadLevel(cave, { layer: "Collision zstd", classify });
    assert.deepEqual({ ...level.tiles.get({ column: 2, row: 0 }) }, Tile.withTag(Tile.solid, 5));
    assert.deepEqual(seen.find(({ name }) => name === "Fern").properties, { collides: "false" });
    const { tile, ...slope } = seen.find(({ id }) => id === 3);
    assert.deepEqual([tile.shape, tile.rightHeight], ["floor", 0]);
    assert.deepEqual(slope, {
        ...{ id: 3, name: "", properties: {}, tileset: "rock", layer: "Collision zstd" },
        ...{ flippedDiagonally: false, flippedHorizontally: true, flippedVertically: false },
    });
    await assert.rejects(fromText("#", { classify: () => assert.fail("mine") }), /mine/);
    await assert.rejects(loadLevel("a", { readFile: () => assert.fail("mine") }), /mine/);
});

test("bad arguments are named", async () => {
    await expectFailure(loadLevel(), /the level is undefined, but must be a path or a URL/);
    await expectFailure(loadLevel(cave, { one_way_layer: "a" }), /no field one_way_layer/);
    await expectFailure(loadLevel(cave, { layer: 2 }), /layer is 2/);
    await expectFailure(loadLevel(cave, { tileSize: { x: 0, y: 1 } }), /tile size/);
    await expectFailure(loadLevel(cave, { csvEmpty: 0.5 }), /csvEmpty is 0.5/);
    await expectFailure(loadLevel(cave, { projectFiles: [3] }), /a project file is 3/);
    await expectFailure(fromText({}), /what readFile gave for level/);
    await expectFailure(fromText("#", { classify: () => "solid" }), /classify gave is "solid"/);
});
