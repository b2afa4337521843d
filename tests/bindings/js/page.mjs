// Usage: node page.mjs URL PICTURE. Tests the web demo in headless Chromium, and saves a picture of it.

import { after, describe } from "node:test";
import { testFailures } from "./page/failures.mjs";
import { testGames } from "./page/games.mjs";
import { testGraphics } from "./page/graphics.mjs";
import { testKeys } from "./page/keys.mjs";
import { testMenu } from "./page/menu.mjs";
import { launch, Tab } from "./page/tab.mjs";
import { testTouch } from "./page/touch.mjs";

const [url, picture] = process.argv.slice(2);
const browser = await launch();

/** Opens a tab for the length of test `t`. */
async function open(t, query, device, prepare) {
    const tab = await Tab.open(browser, url + query, device, prepare);
    t.after(() => tab.page.close());
    return tab;
}

describe("the web demo", () => {
    after(() => browser.close());
    testGames(open, picture);
    testMenu(open);
    testKeys(open);
    testTouch(open);
    testGraphics(open);
    testFailures(open);
});
