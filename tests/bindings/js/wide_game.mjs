// ../wide_game.cpp in JavaScript. It must print the same line, in Node and in a browser.

import * as scree from "scree";

const { Tile, TileMap, World } = scree;

// The enumerations, in C++'s order.
const shapes = ["empty", "solid", "oneWay", "floor", "ceiling"];
const impacts = ["ignore", "report", "end", "stick"];
const bodyTypes = ["actor", "solid", "oneWay", "sensor"];
const footings = ["down", "up", "none"];
const itemEventTypes = ["collected", "arrived", "expired", "buried", "leftMap", "hit", "destroyed"];
const bodyEventTypes = ["crushed", "entered", "exited"];

let turn = 0;
let digest = 0;

function mix(hash, word) {
    const product = Math.imul(hash ^ word, 0x9e3779b1);
    return ((product ^ (product >>> 15)) + 1) >>> 0;
}

const double = new Float64Array(1);
const words = new Uint32Array(double.buffer);
function add(...values) {
    for (double[0] of values) {
        digest = mix(mix(digest, words[0]), words[1]);
    }
}
const xy = (v) => [v.x, v.y];
const seeBox = (b) => add(...xy(b.position), ...xy(b.size));
const seeCells = (r) => add(r.first.column, r.first.row, r.width, r.height);
const seeTile = (t) => add(shapes.indexOf(t.shape), t.tag, t.leftHeight, t.rightHeight);
const seeHit = (h) => add(h.fraction, ...xy(h.normal), ...xy(h.point));
function seeCast(h) {
    seeHit(h);
    add(h.body, h.cell.column, h.cell.row);
}
function seeContact(c) {
    seeCast(c);
    seeTile(c.tile);
}
function seeInAnyOrder(count, seeRow) {
    const before = digest;
    let sum = 0;
    for (let i = 0; i < count; i++) {
        seeRow(i);
        sum = (sum + digest) >>> 0;
        digest = before;
    }
    add(sum, count);
}

const vec = (x, y) => ({ x, y });
const rect = (first, width, height) => ({ first, width, height });
const roll = (key, bound) => (mix(mix(mix(0, turn), key), 0) >>> 8) % bound;
const anyLayers = (key) => 1 + roll(key, 7);
const between = (key, least, most) => (8 * least + roll(key, 8 * (most - least) + 1)) / 8;
const anyCell = () => ({ column: roll(1, 88) - 8, row: roll(2, 40) - 4 });
const anyPoint = () => vec(between(3, -128, 1408), between(4, -64, 640));
const anyMotion = (most) => vec(between(5, -most, most), between(6, -most, most));
const anyBox = (most) => ({
    position: anyPoint(),
    size: vec(between(7, 4, most), between(8, 4, most)),
});
const tiles = [
    Tile.empty,
    Tile.solid,
    Tile.solid,
    Tile.oneWay,
    Tile.floor(0.25, 1),
    Tile.ceiling(1, 0.5),
];
const anyTile = (key) => Tile.withTag(tiles[roll(key, 6)], roll(key + 1, 8));
const anyIndex = (list) => roll(9, list.length);
const anyOf = (list) => list[anyIndex(list)];
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

let world;
let kinds;
let magnets;
let lifts;
let actors;
let breeds;
let goals;
let door;
const agents = new Float64Array(48);
const items = new Float64Array(3000);
const velocities = times(60, () => vec(0, 0));

function anyMotions(count, most) {
    const motions = times(count, () => {
        turn++;
        return xy(anyMotion(most));
    });
    return Float32Array.from(motions.flat());
}
function anyItem() {
    turn++;
    return {
        center: anyPoint(),
        velocity: anyMotion(400),
        kind: anyOf(kinds),
        userData: turn * 2 ** 20,
    };
}
function anyMagnet() {
    turn++;
    return {
        center: anyPoint(),
        pullRange: between(10, 30, 90),
        pickupRange: between(11, 4, 16),
        speed: between(12, 99, 600),
        releaseRange: between(13, 99, 200),
        attracts: anyLayers(14),
        collects: roll(15, 2) === 0,
    };
}
function anyActor() {
    turn++;
    return {
        box: anyBox(24),
        layers: anyLayers(10),
        collidesWith: anyLayers(11),
        userData: turn,
        footing: footings[roll(12, 5) % 3],
    };
}
function anyAgent() {
    turn++;
    return {
        center: anyPoint(),
        velocity: anyMotion(99),
        kind: anyOf(breeds),
        goal: roll(10, 4) === 0 ? 0 : goals[roll(11, 2)],
        heading: anyMotion(2),
        userData: turn * 2 ** 20,
    };
}
function anyFilter() {
    turn++;
    return {
        layers: anyLayers(10),
        ignore: anyOf(actors),
        tiles: roll(11, 4) !== 0,
        oneWay: roll(12, 2) === 0,
        sensors: roll(13, 2) === 0,
        ownLayers: anyLayers(14),
    };
}
function anyOptions() {
    turn++;
    if (roll(10, 5) === 0) {
        return {
            method: ["sweep", "pushOut", "cancel"][roll(11, 3)],
            response: ["slide", "stop"][roll(12, 2)],
        };
    }
    return {
        floorSnap: between(11, 0, 8),
        stepUp: between(12, 0, 8),
        cornerNudge: between(13, 0, 4),
        dropThrough: roll(14, 4) === 0,
        ignoreOneWay: roll(15, 4) === 0,
        pushes: anyLayers(16) - 1,
    };
}

function makeWorld() {
    const hill = TileMap.fromText("..../\\..==.. .../##\\..... ############", vec(1, 2));
    const map = new TileMap(rect({ column: -8, row: -4 }, 96, 48), vec(16, 16));
    for (turn = 0; turn < 90; turn++) {
        map.fill(rect(anyCell(), 2 + roll(10, 6), 1 + roll(11, 2)), anyTile(12));
    }
    const copy = map.copy();
    add(copy.equals(map));
    for (let at = 0; at < 96 * 3; at++) {
        const row = Math.floor(at / 96);
        map.set({ column: (at % 96) - 8, row: 41 + row }, hill.get({ column: at % 12, row }));
    }
    map.fill(rect({ column: 60, row: 8 }, 19, 19), Tile.solid);
    add(copy.equals(map), ...xy(hill.tileSize()));
    world = new World(map, { gravity: vec(0, 900), threads: 2 });
}

function define() {
    for (let tag = 1; tag < 7; tag++, turn++) {
        const share = (key) => (tag % key === 0 ? between(key, 0, 1) : undefined);
        world.setMaterial(tag, {
            blocks: anyLayers(10),
            affects: anyLayers(11),
            friction: share(2),
            bounce: share(3),
            surfaceSpeed: between(12, -90, 90),
            density: between(13, 0, 4),
            drag: between(14, 0, 3),
            flow: anyMotion(99),
            destroys: tag === 6,
        });
        const m = world.material(tag);
        add(m.blocks, m.affects, m.friction ?? -1, m.bounce ?? -1, m.surfaceSpeed, m.density);
        add(m.drag, ...xy(m.flow), m.destroys);
    }
    kinds = times(6, (index) => {
        turn++;
        const kind = world.addItemKind({
            size: anyBox(12).size,
            gravityScale: between(10, 0, 2),
            maxFallSpeed: between(11, 300, 900),
            bounce: between(12, 0, 1),
            friction: between(13, 0, 1),
            drag: between(14, 0, 1),
            lifetime: index === 1 ? 1.5 : Infinity,
            pickupDelay: between(15, 0, 1),
            layers: anyLayers(16),
            hits: index < 3 ? 0 : anyLayers(17),
            pierce: roll(18, 3),
            onTerrain: impacts[index % 4],
            density: between(19, 1, 4),
            acceleration: index % 2 === 0 ? 0 : between(20, -50, 200),
            maxSpeed: between(21, 400, 900),
            turnRate: index < 2 ? 0 : between(22, -3, 3),
            homingRange: index === 4 ? 200 : 0,
            bouncesOffBodies: index === 5,
            rehitAfter: between(23, 0, 1),
            collidesWith: anyLayers(24),
            ghost: index === 3,
        });
        const k = world.itemKind(kind);
        add(kind, ...xy(k.size), k.gravityScale, k.maxFallSpeed, k.bounce, k.friction, k.drag);
        add(k.lifetime, k.pickupDelay, k.layers, k.hits, k.pierce, impacts.indexOf(k.onTerrain));
        add(k.density, k.acceleration, k.maxSpeed, k.turnRate, k.homingRange, k.bouncesOffBodies);
        add(k.rehitAfter, k.collidesWith, k.ghost);
        return kind;
    });
}

const columnsOf = (defs) => ({
    centers: Float32Array.from(defs.flatMap((def) => xy(def.center))),
    velocities: Float32Array.from(defs.flatMap((def) => xy(def.velocity))),
    kinds: Uint32Array.from(defs, (def) => def.kind),
    userData: Float64Array.from(defs, (def) => def.userData),
});

function populate() {
    world.addItems({ ...columnsOf(times(items.length, anyItem)), ids: items });
    magnets = times(6, () => world.addMagnet(anyMagnet()));
    actors = Float64Array.from(times(60, () => world.addBody(anyActor())));
    lifts = times(15, (index) => {
        turn++;
        const type = bodyTypes[1 + (index % 3)];
        return world.addBody({ box: anyBox(200), type, layers: 7, swept: index % 2 === 0 });
    });
}

function enlist() {
    world.fillTiles(rect({ column: 30, row: -4 }, 1, 45), Tile.solid);
    world.fillTiles(rect({ column: 30, row: 16 }, 1, 3), Tile.empty);
    const box = { position: vec(480, 256), size: vec(16, 48) };
    door = world.addBody({ box, type: "solid", layers: 7 });
    goals = [
        world.addGoal({ center: vec(560, 200) }),
        world.addGoal({ center: vec(300, 400), pathRange: 500 }),
    ];
    breeds = times(6, (index) => {
        turn++;
        const kind = world.addAgentKind({
            size: anyBox(24).size,
            footing: footings[index % 3],
            speed: between(10, 99, 300),
            acceleration: between(11, 400, 900),
            layers: anyLayers(12),
            collidesWith: anyLayers(13),
            crowdsWith: anyLayers(14),
            ghost: index === 5,
            mass: index % 2 === 0 ? between(15, 9, 99) : undefined,
            stopRange: between(16, 0, 30),
            gravityScale: between(17, 1, 2),
            maxFallSpeed: between(18, 300, 900),
            density: between(19, 1, 4),
            stepUp: between(20, 0, 8),
            jumpSpeed: between(21, 0, 300),
            turnsAtLedges: index === 3,
        });
        const k = world.agentKind(kind);
        add(kind, ...xy(k.size), footings.indexOf(k.footing), k.speed, k.acceleration, k.layers);
        add(k.collidesWith, k.crowdsWith, k.ghost, k.mass ?? -1, k.stopRange, k.gravityScale);
        add(k.maxFallSpeed, k.density, k.stepUp, k.jumpSpeed, k.turnsAtLedges);
        return kind;
    });
    const defs = times(agents.length, anyAgent);
    world.addAgents({
        ...columnsOf(defs),
        goals: Float64Array.from(defs, (def) => def.goal),
        headings: Float32Array.from(defs.flatMap((def) => xy(def.heading))),
        ids: agents,
    });
}

function editTiles() {
    turn++;
    world.fillTiles(rect(anyCell(), 3, 2), Tile.empty);
    turn++;
    world.setTile(anyCell(), anyTile(10));
    turn++;
    world.setTiles(rect(anyCell(), 2, 2), [10, 12, 14, 16].map(anyTile));
    const map = world.tiles;
    seeTile(map.get(anyCell()));
    seeBox(map.boxOf(map.cellAt(anyPoint())));
    seeCells(map.cellsIn(anyBox(99)));
    seeCells(map.bounds());
}

const result = new scree.MoveResult();
function move(frame) {
    for (const lift of lifts) {
        seeBox(world.moveBody(lift, frame % 80 < 40 ? vec(1, 3) : vec(-1, -3)).box);
    }
    for (let i = 0; i < 40; i++) {
        const options = anyOptions();
        const v =
            roll(20, 20) === 0 ? anyMotion(12) : vec(velocities[i].x + 0, velocities[i].y + 0.25);
        const r = world.moveBody(actors[i], v, options, result);
        velocities[i] = scree.clipVelocity(v, r);
        seeBox(r.box);
        add(r.onFloor, r.onCeiling, r.onLeftWall, r.onRightWall, r.crushed, ...xy(velocities[i]));
        [r.floor, ...r.contacts].forEach(seeContact);
    }
    const motions = anyMotions(20, 20);
    const positions = new Float32Array(40);
    const [onFloor, onCeiling, onLeftWall, onRightWall] = times(4, () => new Uint8Array(20));
    const places = { positions, onFloor, onCeiling, onLeftWall, onRightWall };
    world.moveBodies({ ids: actors.subarray(40), motions, ...places }, anyOptions());
    for (let i = 0; i < 20; i++) {
        add(positions[2 * i], positions[2 * i + 1]);
        add(onFloor[i], onCeiling[i], onLeftWall[i], onRightWall[i]);
    }
    world.separateBodies(3, 2);
}

function meddleWithBodies() {
    const born = anyActor();
    const actor = anyOf(actors);
    add(world.removeBody(actor), world.body(actor) !== undefined, world.setBody(actor, born));
    actors[anyIndex(actors)] = world.addBody(born);
    const changed = anyActor();
    add(world.setBody(anyOf(actors), changed));
    for (const id of [anyOf(actors), anyOf(lifts)]) {
        const b = world.body(id);
        seeBox(b.box);
        add(id, bodyTypes.indexOf(b.type), b.layers, b.collidesWith, b.userData);
        add(footings.indexOf(b.footing), b.swept);
    }
}

function query() {
    const filter = anyFilter();
    const [box, far] = [anyBox(60), anyMotion(600)];
    for (const hit of [world.castRay(box.position, far, filter), world.castBox(box, far, filter)]) {
        hit ? seeCast(hit) : add(-1);
    }
    [...world.castAll(box, far, filter)].forEach(seeCast);
    const ids = new Float64Array(128);
    add(...ids.subarray(0, world.bodiesIn(anyBox(600), ids, filter)));
    add(world.nearestBody(box.position, 99, filter), world.isFree(box, filter));

    const shift = anyMotion(40);
    const near = {
        position: vec(box.position.x + shift.x, box.position.y + shift.y),
        size: vec(30, 20),
    };
    add(scree.overlaps(box, near), ...xy(scree.boxCenter(box)), ...xy(scree.pushOut(box, near)));
    seeBox(scree.intersection(box, near) ?? box);
    seeHit(scree.sweep(box, anyMotion(80), near) ?? new scree.Hit());
}

function meddleWithItems(frame) {
    for (let count = 0; count < 9; count++) {
        const def = anyItem();
        items[anyIndex(items)] = world.addItem(def);
    }
    const def = anyItem();
    add(world.setItem(anyOf(items), def));
    turn++;
    add(world.removeItem(anyOf(items)));
    turn++;
    add(world.setItemUserData(anyOf(items), turn));
    const i = world.item(anyOf(items));
    if (i) {
        add(...xy(i.center), ...xy(i.velocity), i.kind, i.userData, i.asleep, i.chasing);
    }
    world.setItemVelocities({
        ids: Float64Array.of(anyOf(items)),
        velocities: Float32Array.of(40, -200),
    });
    const layers = frame % 3 === 0 ? 2 : 0xffffffff;
    world.blastItems(anyPoint(), 80, 300, { layers, inSight: frame % 2 === 0 });

    const pull = anyMagnet();
    const magnet = anyOf(magnets);
    add(
        frame % 2 === 0
            ? world.setMagnet(magnet, pull)
            : world.setMagnetCenter(magnet, pull.center),
    );
    const m = world.magnet(magnet);
    if (m) {
        add(...xy(m.center), m.pullRange, m.pickupRange, m.speed, m.releaseRange, m.attracts);
        add(m.collects);
    }
    if (frame % 100 === 99) {
        add(world.removeMagnet(magnet));
    }
}

function command(frame) {
    const born = anyAgent();
    const index = anyIndex(agents);
    if (frame % 10 === 0) {
        add(world.removeBody(agents[index]));
    }
    if (frame % 5 === 0) {
        add(world.setAgent(agents[index], born), world.agent(agents[index]) !== undefined);
    }
    const ways = anyMotions(8, 9);
    world.steerAgents({ count: 8, ids: agents, headings: ways });
    world.pushAgents({ ids: agents.subarray(4, 12), velocities: ways });
    if (frame % 10 === 0) {
        agents[index] = world.addAgent(born);
    }
    if (frame % 60 === 30) {
        world.moveBody(door, vec(0, frame % 120 === 30 ? 48 : -48));
        add(world.setGoalCenter(goals[0], born.center));
    }
    if (frame === 150) {
        add(world.removeGoal(goals[1]), world.setGoalCenter(goals[1], born.center));
        goals[1] = world.addGoal({ center: born.center, pathRange: 300 });
    }
}

function travel(snapshot) {
    const bytes = world.save();
    for (const byte of bytes) {
        add(byte);
    }
    world.free();
    world = new World(TileMap.fromText(".", vec(1, 1)), { isa: scree.supportedIsas()[0] });
    add(["scalar"].indexOf(world.isa));
    world.restore(bytes);
    world.takeSnapshot(snapshot);
    world.step(0.5);
    world.rewind(snapshot);
    world.scroll({ column: -1, row: 0 });
    world.setGravity(vec(between(10, -50, 50), 800));
    add(...xy(world.gravity()));
    seeBox(world.extent());
}

const events = new scree.List();
const columns = {
    centers: new Float32Array(12000),
    velocities: new Float32Array(12000),
    kinds: new Uint32Array(6000),
    ids: new Float64Array(6000),
    userData: new Float64Array(6000),
};
function seeMotion(i) {
    add(...columns.centers.subarray(2 * i, 2 * i + 2));
    add(...columns.velocities.subarray(2 * i, 2 * i + 2));
}
function read() {
    for (const e of world.itemEvents(events)) {
        add(itemEventTypes.indexOf(e.type), e.item, e.kind, e.userData, ...xy(e.center), e.magnet);
        add(world.releaseItem(e.item, 0.25));
    }
    for (const e of world.bodyEvents()) {
        add(bodyEventTypes.indexOf(e.type), e.body, e.other);
    }
    for (const h of world.itemHits()) {
        add(h.item, h.kind, h.userData, ...xy(h.center), ...xy(h.velocity), ...xy(h.normal));
        add(h.body, h.cell.column, h.cell.row, h.bodyUserData);
    }
    seeInAnyOrder(world.readItems(anyBox(900), columns, 1, 3), (i) => {
        seeMotion(i);
        add(columns.kinds[i], columns.ids[i], columns.userData[i]);
    });
    add(world.itemCount, world.awakeItemCount);
}

function watch() {
    for (const id of agents) {
        const a = world.agent(id);
        add(id, ...xy(a.center), ...xy(a.velocity), a.kind, a.goal, ...xy(a.heading), a.userData);
        add(a.onFloor, a.onCeiling, a.onLeftWall, a.onRightWall);
    }
    const tags = new Uint8Array(128);
    function seeRow(i) {
        seeMotion(i);
        add(columns.ids[i], columns.kinds[i], columns.userData[i], tags[i]);
    }
    const filter = anyFilter();
    seeInAnyOrder(world.readBodies(anyBox(900), { ...columns, tags }, 0.25, filter), seeRow);
    const reach = { center: anyPoint(), range: 300, inSight: roll(15, 2) === 0 };
    times(world.findBodies(reach, { ...columns, tags: tags.subarray(0, 5) }, filter), seeRow);
}

const snapshot = new scree.Snapshot();
makeWorld();
define();
populate();
enlist();
for (let frame = 0; frame < 300; frame++) {
    editTiles();
    move(frame);
    meddleWithBodies();
    query();
    meddleWithItems(frame);
    command(frame);
    if (frame === 200 || frame === 250) {
        travel(snapshot);
    }
    world.step(frame % 50 === 49 ? 0.25 : 1 / 64);
    read();
    watch();
}
const hex = (value, digits) => value.toString(16).padStart(digits, "0");
console.log(`${hex(digest, 8)} ${hex(world.stateHash(), 16)}`);
