// As report.c.

import { ScreeError, World } from "scree";
import { loadLevel } from "scree/levels";

const point = ({ x, y }) => new Uint32Array(Float32Array.of(x, y).buffer).join();

function describeMarker({ name, className, layer, id, box, points, properties }) {
    const values = Object.keys(properties).sort();
    return [
        `marker ${name}|${className}|${layer}|${id}`,
        ...[box.position, box.size, ...points].map(point),
        ...values.map((key) => `${key}=${properties[key]}`),
    ].join(" ");
}

function describe({ tiles, boxes, markers, warnings, worldPosition }) {
    const world = new World(tiles);
    for (const box of boxes) {
        world.addBody(box);
    }
    return [
        `hash ${world.stateHash()} at ${point(worldPosition)}`,
        ...markers.map(describeMarker),
        ...warnings.map((warning) => `warning ${warning}`),
    ];
}

function describeError(error) {
    if (error instanceof ScreeError) {
        return [`error ${error.message}`];
    }
    throw error;
}

export async function report(list, options) {
    let lines = [];
    for (const path of list.trim().split("\n")) {
        const level = await loadLevel(path, options).then(describe, describeError);
        lines = [...lines, `file ${path}`, ...level];
    }
    return lines.join("\n");
}
