import { readFileSync } from "node:fs";
import { replay } from "./replay.mjs";

console.log(replay(readFileSync("wide_game.jsonl", "utf8")));
