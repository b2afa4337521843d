// Usage: node compare.js COMMAND... Runs the commands in turn, several times, so that a busy moment
// hits all alike. Prints the median of each row, and the ratios.

import { execSync } from "node:child_process";

const rounds = 5;
const rows = new Map<string, number[]>();
for (let round = 0; round < rounds; round++) {
    for (const command of process.argv.slice(2)) {
        for (const line of execSync(command, { encoding: "utf8" }).trim().split("\n")) {
            const [name = "", seconds] = line.split("\t");
            rows.set(name, [...(rows.get(name) ?? []), Number(seconds)]);
        }
    }
}

function median(name: string): number {
    const sorted = [...(rows.get(name) ?? [])].sort((a, b) => a - b);
    return sorted[sorted.length >> 1] ?? Number.NaN;
}

console.log("A loot frame of 100,000 items, stepped and read");
for (const name of rows.keys()) {
    const scree = `${name.split(" ")[0]} scree`;
    const base = name === scree ? "C++ scree" : scree;
    const ratio = (median(name) / median(base)).toFixed(2);
    console.log(`${name.padEnd(30)} ${(median(name) * 1000).toFixed(3)} ms   ${ratio} x ${base}`);
}
