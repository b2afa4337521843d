import { report } from "./report.mjs";

const projectFiles = ["levels/files/game.tiled-project", "levels/files/game.world"];
console.log(await report(await (await fetch("levels.txt")).text(), { projectFiles }));
