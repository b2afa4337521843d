// Usage: node in_node.mjs LIST

import { readFileSync } from "node:fs";
import { report } from "./report.mjs";

console.log(await report(readFileSync(process.argv[2], "utf8")));
