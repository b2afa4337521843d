// What is particular to JavaScript. The replay checks that each call does what C++'s does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import * as scree from "scree";

const { ScreeError, Tile, TileMap, World } = scree;
const side = { x: 16, y: 16 };
const box = { position: { x: 4, y: 4 }, size: { x: 8, y: 8 } };
const room = () => new World(TileMap.fromText("... ... ###", side));

test("the kernels are the SIMD ones", () => {
    assert.deepEqual(scree.supportedIsas(), ["scalar", "wasm"]);
    assert.equal(room().isa, "wasm");
});

test("bad input throws with its cause, and changes nothing", () => {
    const world = room();
    const body = world.addBody({ box });
    const centers = new Float32Array(4);
    const ids = Float64Array.of(world.addAgent({ center: side }), body);
    const hash = world.stateHash();
    const faults = [
        [() => world.addItem({ center: { x: Number.NaN, y: 0 } }), /center is \(nan, 0\)/],
        [() => world.addItem({ center: null, velocity: 3 }), /velocity is 3, but must be a Vec2/],
        [() => world.step(null), /dt is null, but must be a number/],
        [() => world.setGravity({ x: "1", y: 0 }), /x is "1"/],
        [() => world.itemEvents([]), /must be a List/],
        [() => TileMap.fromArray("AAAA", 2, side, () => Tile.empty), /cells is a string/],
        [() => world.addItem(), /def is null/],
        [() => world.addItem({ userData: -1 }), /userData is -1/],
        [() => world.addItem({ userData: 2 ** 53 }), /2\^53/],
        [() => world.addMagnet({ pull_range: 3 }), /no field pull_range, only center, pullRange/],
        [() => world.addBody({ box, type: "ghost" }), /"ghost", but must be one of actor, solid/],
        [() => world.addBody({ box, layers: 1.5 }), /layers is 1.5/],
        [() => world.addBody({ box, swept: "false" }), /swept is "false", but must be true or/],
        [() => world.addMagnet({ collects: 0 }), /collects is 0/],
        [() => world.setTile({ column: 0.5, row: 0 }, Tile.solid), /column is 0.5/],
        [() => world.setTile({ column: 0, row: 0 }, Tile.withTag(Tile.solid, 256)), /tag is 256/],
        [() => world.setTile({ column: 0, row: 0 }, Tile.floor(0, 2)), /height is 2/],
        [() => world.moveBody(body + 1, side), /stale/],
        [() => world.moveBody(undefined, side), /id is undefined/],
        [() => world.moveBody(body, side, undefined, new scree.Box()), /out is of type Box/],
        [
            () => world.moveBodies({ ids: Float64Array.of(body), motions: new Float32Array(1) }),
            /motions is 1/,
        ],
        [
            () => world.addItems({ centers, ids: new Float64Array(1) }),
            /ids is 1, but must be at least 2/,
        ],
        [() => world.addItems({ centers, count: 3 }), /centers is 4, but must be at least 6/],
        [() => world.addItems({ centers: new Float32Array(3) }), /centers is 3/],
        [() => world.addItems({ centers: Float32Array.of(1, 1, 1, Infinity) }), /inf/],
        [() => world.readItems(box, { ids: new Uint32Array(9) }), /must be a Float64Array/],
        [() => world.readItems(box, { centres: centers }), /no field centres/],
        [() => world.addAgentKind({ speed: Number.NaN }), /speed is nan/],
        [() => world.addAgent({ kind: 9 }), /kind/],
        [() => world.addGoal({ pathRange: -1 }), /range is -1/],
        [() => world.addAgents(), /undefined, but must be a NewAgents/],
        [() => world.addAgents({ centers, goals: Float64Array.of(0, 9) }), /goal/],
        [() => world.addAgents({ centers, goals: Float64Array.of(0, 0.5) }), /goals is 0.5/],
        [() => world.addAgents({ centers, headings: new Float32Array(2) }), /headings is 2/],
        [() => world.setBody(ids[0], { box }), /agent/],
        [() => world.setAgent(body, {}), /agent/],
        [() => world.steerAgents({ ids, headings: Float32Array.of(1, 0, 1, 0) }), /agent/],
        [() => world.steerAgents({ ids, velocities: centers }), /headings is undefined/],
        [() => world.pushAgents({ ids, velocities: centers, count: 3 }), /ids is 2/],
        [
            () => world.pushAgents({ ids, velocities: Float32Array.of(1, Infinity), count: 1 }),
            /inf/,
        ],
        [() => world.readBodies(box, { tags: new Uint32Array(9) }), /must be a Uint8Array/],
        [() => world.readBodies(box, { ids }, 2), /alpha is 2/],
        [() => world.findBodies({ in_sight: true }, { ids }), /no field in_sight/],
        [() => world.findBodies({ range: -1 }, { ids }), /range is -1/],
        [() => world.findBodies(undefined, { ids }), /reach is null/],
        [() => world.restore(Uint8Array.of(1, 2, 3)), /save/],
        [() => world.rewind(new scree.Snapshot()), /snapshot is empty/],
        [() => world.rewind(world.tiles), /must be a Snapshot/],
        [() => world.itemEvents().get(0), /within a list of 0/],
        [() => TileMap.fromText("#\0#", side), /map text/],
        [() => TileMap.fromRows([[0], [0, 0]], side, () => Tile.empty), /row 1 is 2/],
    ];
    for (const [call, message] of faults) {
        assert.throws(call, { name: "ScreeError", code: "badInput", message });
        assert.equal(world.stateHash(), hash);
    }
    assert.equal(world.moveBody(body, { x: 0, y: 99 }).box.position.y, 24);
});

test("a map comes from rows as Phaser has them, or from Tiled's one array", () => {
    const wanted = TileMap.fromText(".= ##", side);
    const tileOf = (index) => [Tile.empty, Tile.solid, Tile.oneWay][Math.max(index, 0)];
    const phaser = [
        [{ index: -1 }, { index: 2 }],
        [{ index: 1 }, { index: 1 }],
    ];
    assert.ok(TileMap.fromRows(phaser, side, (tile) => tileOf(tile.index)).equals(wanted));
    assert.ok(TileMap.fromArray(Uint8Array.of(0, 2, 1, 1), 2, side, tileOf).equals(wanted));
});

test("a new definition holds the defaults, and signed layers are bits", () => {
    assert.equal(new scree.MagnetDef().speed, 600);
    const world = room();
    assert.equal(world.body(world.addBody({ box, layers: ~2 })).layers, 0xfffffffd);
});

test("one-way sides, a slope limit, touches and a body's user data", () => {
    const map = TileMap.fromText("..... .../. #####", side);
    map.set({ column: 0, row: 1 }, Tile.withTag(Tile.oneWayRight, 5));
    map.set({ column: 1, row: 0 }, Tile.oneWayBottom);
    map.set({ column: 2, row: 1 }, Tile.oneWayRight);
    const world = new World(map);
    const body = world.addBody({ box: { position: { x: 20, y: 24 }, size: box.size } });
    assert.equal(world.moveBody(body, { x: 0, y: -30 }).box.position.y, 16);
    const atWall = world.moveBody(body, { x: -30, y: 30 }).box;
    assert.deepEqual([atWall.position.x, atWall.position.y], [16, 24]);
    assert.deepEqual([world.touches(atWall, 5), world.touches(atWall, 6)], [true, false]);
    assert.equal(world.moveBody(body, { x: 30, y: 0 }, { maxSlope: 0.5 }).box.position.x, 40);
    assert.ok(world.setBodyUserData(body, 2 ** 40));
    assert.equal(world.body(body).userData, 2 ** 40);
    assert.equal(Tile.oneWayLeft.shape, "oneWayLeft");
});

test("an agent waits behind a door, and then goes round the wall to its goal", () => {
    const world = new World(TileMap.fromText("####### #..#..# #..#..# #.....# #######", side));
    const door = world.addBody({ box: { position: { x: 48, y: 48 }, size: side }, type: "solid" });
    const goal = world.addGoal({ center: { x: 88, y: 24 } });
    const id = world.addAgent({ center: { x: 24, y: 24 }, goal });
    function afterFiveSeconds() {
        for (let frame = 0; frame < 300; frame++) {
            world.step(1 / 60);
        }
        return world.agent(id).center;
    }
    assert.ok(afterFiveSeconds().x < 48);
    world.removeBody(door);
    const { x, y } = afterFiveSeconds();
    assert.ok(Math.hypot(x - 88, y - 24) < 8, `it is at ${x}, ${y}`);
    assert.ok(world.setAgent(id, { ...world.agent(id), userData: 5 }));
    assert.deepEqual([world.agent(id).goal, world.agent(id).userData], [goal, 5]);
});

test("the nearest agents are knocked back with the arrays that found them", () => {
    const world = room();
    const ids = new Float64Array(3);
    world.addAgents({ centers: Float32Array.of(40, 8, 8, 8, 24, 8), ids });
    const near = { ids: new Float64Array(2), centers: new Float32Array(6) };
    const count = world.findBodies({ range: Infinity }, near);
    assert.deepEqual([count, ...near.ids], [2, ids[1], ids[2]]);
    assert.deepEqual([...near.centers], [8, 8, 24, 8, 0, 0]);
    world.removeBody(ids[1]);
    world.pushAgents({ count, ids: near.ids, velocities: near.centers });
    assert.deepEqual(
        [...ids].map((id) => world.agent(id)?.velocity.x),
        [0, undefined, 24],
    );
    assert.equal(world.findBodies({ range: Infinity }, {}), 0);
});

test("a crowd larger than a block of the staging area is read whole", () => {
    const map = new TileMap({ first: new scree.Cell(), width: 5000, height: 1 }, side);
    const userData = Float64Array.from({ length: 5000 }, (_, column) => column);
    const centers = Float32Array.from([...userData].flatMap((column) => [16 * column + 8, 8]));
    for (const column of userData) {
        map.set({ column, row: 0 }, Tile.withTag(Tile.empty, column % 251));
    }
    const world = new World(map);
    world.addAgents({ centers, userData });
    const read = {
        centers: new Float32Array(10_000),
        userData: new Float64Array(5000),
        tags: new Uint8Array(5000),
    };
    assert.equal(world.readBodies(world.extent(), read), 5000);
    assert.equal(new Set(read.userData).size, 5000);
    read.userData.forEach((column, i) => {
        assert.deepEqual([read.centers[2 * i], read.tags[i]], [16 * column + 8, column % 251]);
    });
    assert.equal(world.readBodies(world.extent(), { tags: new Uint8Array(9) }), 5000);
});

test("vectors have a length and a dot product", () => {
    const vector = { x: 3, y: -4 };
    const longer = scree.vec2WithLength(vector, 10);
    assert.deepEqual([longer.x, longer.y], [6, -8]);
    assert.deepEqual([scree.vec2Length(vector), scree.vec2Dot(vector, longer)], [5, 50]);
});

test("a getter may call scree while scree reads it", () => {
    const world = room();
    const [still, mover] = [world.addBody({ box, layers: 0 }), world.addBody({ box })];
    const towards = {
        get x() {
            new TileMap({ first: new scree.Cell(), width: 4096, height: 4096 }, side).free(); // Memory grows.
            return world.body(still).box.position.x;
        },
        y: 0,
    };
    world.moveBody(mover, towards);
    assert.deepEqual(
        [still, mover].map((id) => world.body(id).box.position.x),
        [4, 8],
    );
    const greedy = {
        get layers() {
            return world.save().length;
        },
    };
    assert.throws(() => world.castAll(box, side, greedy), /cannot make a call with an array/);
});

test("what was read can be changed and set again, and a list can serve another call", () => {
    const world = room();
    const id = world.addItem({ center: { x: -999, y: 8 }, userData: 5 });
    assert.ok(world.setItem(id, { ...world.item(id), velocity: side }));
    assert.deepEqual([world.item(id).userData, world.item(id).velocity.x], [5, 16]);
    world.addMagnet({ pickupRange: Infinity });
    world.step(0.1);
    const list = world.itemEvents();
    assert.equal(list.length, 1);
    assert.ok(world.castAll(box, { x: 0, y: 99 }, undefined, list).get(0) instanceof scree.CastHit);
});

test("what has been freed throws, and so does its map", () => {
    const world = room();
    const { tiles } = world;
    world[Symbol.dispose]();
    world.free();
    assert.throws(() => world.step(0), /this World has been freed/);
    assert.throws(() => tiles.bounds(), /this World has been freed/);
});

test("an out with any part frozen is refused before the move", () => {
    const world = room();
    const body = world.addBody({ box });
    const parts = [
        (out) => out,
        (out) => out.box.position,
        (out) => out.floor.normal,
        (out) => out.contacts.get(0).cell,
    ];
    for (const part of parts) {
        const out = world.moveBody(body, { x: 0, y: 99 });
        const hash = world.stateHash();
        Object.freeze(part(out));
        assert.throws(() => world.moveBody(body, { x: 1, y: 1 }, undefined, out), /frozen/);
        assert.equal(world.stateHash(), hash);
    }
});

test("user data that no number holds is refused, and the save still opens whole", () => {
    const save = readFileSync("large_user_data.scree");
    const world = room();
    world.restore(save);
    const ids = new Float64Array(1);
    assert.equal(world.readItems(world.extent(), { ids }), 1);
    assert.throws(() => world.item(ids[0]), /user data is 9007199254740993n/);
    assert.throws(
        () => world.readItems(world.extent(), { userData: new Float64Array(1) }),
        /2\^53/,
    );
    assert.deepEqual(world.save(), new Uint8Array(save));
    world.setItemUserData(ids[0], 2 ** 53 - 1);
    assert.equal(world.item(ids[0]).userData, 2 ** 53 - 1);
});

test("tools that do not read `exports` find the scripts and their types", () => {
    const require = createRequire(import.meta.url);
    const { main, types, typesVersions, exports } = require("scree/package.json");
    assert.deepEqual([main, types], [exports["."].default, exports["."].types]);
    assert.deepEqual(typesVersions["*"].levels, [exports["./levels"].types]);
});

test("a short column is filled as far as it reaches, and the rest is left alone", () => {
    const world = room();
    world.addItems({ centers: new Float32Array(2 * 3000).fill(8) });
    const columns = { centers: new Float32Array(2 * 2000), kinds: new Uint32Array(1500).fill(9) };
    assert.equal(world.readItems(box, columns), 3000);
    assert.equal(columns.centers.indexOf(0), 3000);
    assert.ok(columns.kinds.every((kind) => kind === 0));
    assert.equal(world.readItems(box, {}), 3000);
});

test("ids past 2^53 still name their items", () => {
    const world = room();
    const count = 2 ** 21 + 2;
    const ids = new Float64Array(count);
    const userData = ids.map((_, index) => index);
    world.addItems({ centers: new Float32Array(2 * count).fill(8), userData, ids });
    assert.equal(ids[1], 2 ** 32 + 1);
    for (let index = count - 4; index < count; index++) {
        assert.equal(world.item(ids[index]).userData, index);
    }
    world.free();
});

test("running out of memory throws, leaks nothing, and every world goes on", () => {
    const world = room();
    const body = world.addBody({ box });
    const hash = world.stateHash();
    const square = (width) => new TileMap({ first: new scree.Cell(), width, height: width }, side);
    const isOutOfMemory = (error) => error instanceof ScreeError && error.code === "outOfMemory";
    const maps = [];
    for (const width of [16384, 2048]) {
        assert.throws(() => {
            for (;;) {
                maps.push(square(width));
            }
        }, isOutOfMemory);
    }
    assert.throws(() => world.addItems({ centers: new Float32Array(6e6).fill(8) }), isOutOfMemory);
    assert.equal(world.stateHash(), hash);

    // There is room for the world's copy of the map, but not for the rest of it.
    maps[3].free();
    assert.throws(() => new World(maps[0]), isOutOfMemory);
    assert.equal(square(16384).bounds().width, 16384);
    assert.ok(world.moveBody(body, { x: 0, y: 99 }).onFloor);
});
