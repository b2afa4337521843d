// The calls whose form differs from C++'s, most of them because they take typed arrays. Each
// adapter gets the method and the recorded arguments. It fills the arrays that it is given.

import { mapValues } from "./values.mjs";

const pairs = ["centers", "velocities", "headings", "motions", "positions"];
const types = {
    kinds: Uint32Array,
    ids: Float64Array,
    goals: Float64Array,
    userData: Float64Array,
};

/** A view that starts inside its buffer, as a part of a game's array does. */
function pack(values, key) {
    const width = pairs.includes(key) ? 2 : 1;
    const Type = width === 2 ? Float32Array : (types[key] ?? Uint8Array);
    const array = new Type((values.length + 1) * width).subarray(width);
    values.forEach((value, row) => {
        array.set(width === 2 ? [value?.x ?? 0, value?.y ?? 0] : [value ?? 0], row * width);
    });
    return array;
}

function unpack(array, key, row) {
    if (pairs.includes(key)) {
        return { x: array[2 * row], y: array[2 * row + 1] };
    }
    return key.startsWith("on") ? array[row] !== 0 : array[row];
}

/** Calls `use` with a typed array for each column, and copies the rows that it wrote to `outputs`. */
function withArrays(inputs, outputs, use) {
    const arrays = mapValues({ ...inputs, ...outputs }, pack);
    const result = use(arrays);
    for (const [key, column] of Object.entries(outputs)) {
        for (let row = 0; row < Math.min(result ?? Infinity, column.length); row++) {
            column[row] = unpack(arrays[key], key, row);
        }
    }
    return result;
}

const plural = (field) => (field === "userData" ? field : `${field.replace(/y$/, "ie")}s`);

function add(method, defs, ids) {
    const fields = [...new Set(defs.flatMap(Object.keys))];
    const columns = fields.map((field) => [plural(field), defs.map((def) => def[field])]);
    withArrays(Object.fromEntries(columns), { ids }, method);
}

const read = (method, where, columns, ...rest) =>
    withArrays({}, columns, (arrays) => method(where, arrays, ...rest));

export const adapters = {
    addItems: add,
    addAgents: add,
    readItems: read,
    readBodies: read,
    findBodies: read,
    setItemVelocities: (method, ids, velocities) => withArrays({ ids, velocities }, {}, method),
    pushAgents: (method, ids, velocities) => withArrays({ ids, velocities }, {}, method),
    steerAgents: (method, ids, headings) =>
        withArrays({ ids: [...ids, ...ids], headings }, {}, (arrays) =>
            method({ ...arrays, count: ids.length }),
        ),
    moveBodies(method, ids, motions, places, options) {
        const room = () => new Array(places.length);
        const flags = {
            onFloor: room(),
            onCeiling: room(),
            onLeftWall: room(),
            onRightWall: room(),
        };
        const positions = room();
        withArrays({ ids, motions }, { positions, ...flags }, (arrays) => method(arrays, options));
        positions.forEach((position, row) => {
            places[row] = { position, ...mapValues(flags, (column) => column[row]) };
        });
    },
    bodiesIn(method, area, filter) {
        const ids = new Float64Array(128);
        return ids.subarray(0, method(area, ids, filter));
    },
    nearestBody: (method, ...args) => method(...args) || undefined,
    restore: (method, bytes) => method(Uint8Array.from(bytes)),
};
