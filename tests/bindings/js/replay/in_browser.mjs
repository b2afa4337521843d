import { replay } from "./replay.mjs";

console.log(replay(await (await fetch("wide_game.jsonl")).text()));
