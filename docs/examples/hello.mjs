import { boxCenter, Tile, TileMap, World } from "scree";

const map = new TileMap({ first: { column: 0, row: 0 }, width: 40, height: 12 }, { x: 16, y: 16 });
map.fill({ first: { column: 0, row: 11 }, width: 40, height: 1 }, Tile.solid);
const world = new World(map);

for (let coin = 0; coin < 1000; coin++) {
    world.addItem({ center: { x: 100 + coin / 2, y: 20 } });
}
const player = world.addBody({ box: { position: { x: 16, y: 100 }, size: { x: 12, y: 28 } } });
const pocket = world.addMagnet({ pullRange: 48 });

let coins = 0;
for (let frame = 0; frame < 300; frame++) {
    const { box } = world.moveBody(player, { x: 2, y: 4 }); // Slides along the floor.
    world.setMagnetCenter(pocket, boxCenter(box));
    world.step(1 / 60);
    for (const event of world.itemEvents()) {
        coins += event.type === "collected" ? 1 : 0;
    }
}
console.log(`collected ${coins} coins`);
