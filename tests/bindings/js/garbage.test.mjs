// In a file of its own, so that no bad input has made the engine give up on its optimised code.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GCProfiler, getHeapStatistics } from "node:v8";
import * as scree from "scree";

test("a warm frame makes no garbage", () => {
    const map = scree.TileMap.fromText("#......# #......# #......# ########", { x: 16, y: 16 });
    const world = new scree.World(map);
    const box = { position: { x: 20.5, y: 4.5 }, size: { x: 8.5, y: 8.5 } };
    const kind = world.addItemKind({ bounce: 0.5, lifetime: 0.5, hits: 1, pierce: 9 });
    for (let gone = 0; gone < 500; gone++) {
        world.removeBody(world.addBody({ box })); // The ids outgrow the engine's small integers.
    }
    const player = world.addBody({ box });
    const magnet = world.addMagnet({ pullRange: 9 });
    world.addBody({ box: { ...box, position: { x: 60.5, y: 39.5 } }, type: "sensor" });
    const moves = {
        ids: Float64Array.of(world.addBody({ box, layers: 2, collidesWith: 0 })),
        motions: Float32Array.of(0, 1),
        positions: new Float32Array(2),
        onFloor: new Uint8Array(1),
    };
    const sparks = {
        centers: new Float32Array(80).fill(30),
        kinds: new Uint32Array(40).fill(kind),
        userData: new Float64Array(40).fill(2 ** 40),
        ids: new Float64Array(40),
    };
    const spark = { center: { x: 50.5, y: 8.5 }, userData: 2 ** 40 };
    const pet = world.addItem(spark);
    const sprites = {
        centers: new Float32Array(4000),
        kinds: new Uint32Array(2000),
        ids: new Float64Array(2000),
    };
    const goal = world.addGoal({});
    const bat = world.addAgentKind({ size: { x: 4, y: 4 }, layers: 4, collidesWith: 0 });
    const bats = {
        centers: Float32Array.of(30.5, 8.5, 60.5, 8.5, 90.5, 8.5),
        kinds: new Uint32Array(3).fill(bat),
        goals: new Float64Array(3).fill(goal),
        headings: new Float32Array(6),
        ids: new Float64Array(3),
    };
    world.addAgents(bats);
    const noBats = { ...bats, count: 0 };
    const steering = { count: 1, ids: bats.ids, headings: Float32Array.of(0.5, 0.5) };
    const pushes = { ids: bats.ids, velocities: new Float32Array(6).fill(0.5) };
    const near = { ...sprites, velocities: new Float32Array(6), tags: new Uint8Array(3) };
    const reach = { center: { x: 50.5, y: 8.5 }, range: 200.5, inSight: true };
    const [firstBat, state] = [bats.ids[0], new scree.AgentState()];
    const [itemEvents, bodyEvents, hits, casts] = Array.from({ length: 4 }, () => new scree.List());
    const [moved, center, hit] = [new scree.MoveResult(), new scree.Vec2(), new scree.CastHit()];
    const [velocity, options] = [{ x: 1.5, y: 0.5 }, { stepUp: 2.5 }];
    const filter = { ignore: player, layers: scree.allLayers };
    const [extent, snapshot] = [world.extent(), new scree.Snapshot()];
    let seen = 0;

    function frame(number) {
        velocity.x = number % 200 < 100 ? 1.5 : -1.5;
        velocity.y += 0.25;
        world.moveBody(player, velocity, options, moved);
        scree.clipVelocity(velocity, moved, velocity);
        world.setMagnetCenter(magnet, scree.boxCenter(moved.box, center));
        world.moveBodies(moves);
        world.castRay(center, velocity, filter, hit);
        world.castAll(moved.box, velocity, filter, casts);
        world.addItems(sparks);
        world.setItem(pet, spark);
        world.addAgents(noBats);
        world.setGoalCenter(goal, center);
        world.steerAgents(steering);
        world.pushAgents(pushes);
        world.step(1 / 60);
        world.takeSnapshot(snapshot);
        world.itemEvents(itemEvents);
        seen |= itemEvents.length > 0 && itemEvents.get(0).item > 0 ? 1 : 0;
        seen |= world.bodyEvents(bodyEvents).length > 0 ? 2 : 0;
        seen |= world.itemHits(hits).length > 0 ? 4 : 0;
        seen |= world.readItems(extent, sprites, 0.5) > 1024 ? 8 : 0;
        seen |= world.readBodies(extent, near, 0.5, filter) > 3 ? 16 : 0;
        seen |= world.findBodies(reach, near, filter) === 3 ? 32 : 0;
        seen |= world.agent(firstBat, state).onFloor ? 64 : 0;
    }

    function bytesAFrame() {
        const frames = 5000;
        const profiler = new GCProfiler();
        profiler.start();
        const before = getHeapStatistics().used_heap_size;
        for (let number = 0; number < frames; number++) {
            frame(number);
        }
        const grown = getHeapStatistics().used_heap_size - before;
        return profiler.stop().statistics.length > 0 ? Infinity : grown / frames;
    }

    // Until it is optimised, the engine itself boxes numbers, at 16 bytes each. Measuring takes 1.
    let bytes = Infinity;
    for (let round = 0; round < 30 && bytes >= 4; round++) {
        bytes = bytesAFrame();
    }
    assert.ok(bytes < 4, `${bytes} bytes a frame`);
    assert.equal(seen, 127);
});
