// Usage: node browsers.mjs chromium|firefox-esr MODULE
// Runs the module in that browser, with the current folder served beside it, and prints what it
// gives to console.log. It may import the package. It is over when its top level has run.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { json } from "node:stream/consumers";

const [program, module] = process.argv.slice(2);

const page = `<!doctype html>
<meta charset="utf-8">
<script type="importmap">{ "imports": {
    "scree": "/node_modules/scree/dist/index.js",
    "scree/levels": "/node_modules/scree/dist/levels/index.js"
} }</script>
<script type="module">
    const report = { lines: [] };
    console.log = (...parts) => report.lines.push(parts.join(" "));
    await import("/${module}").catch((error) => (report.error = error + "\\n" + error.stack));
    fetch("/", { method: "POST", body: JSON.stringify(report) });
</script>`;

const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, url);
    if (!request.url.startsWith("/")) {
        response.writeHead(403).end(); // As the browser's proxy, it lets nothing out.
    } else if (request.method === "POST") {
        server.emit("report", await json(request));
    } else if (pathname === "/") {
        response.setHeader("Content-Type", "text/html").end(page);
    } else {
        const type = /\.m?js$/.test(pathname) ? "text/javascript" : "application/octet-stream";
        await readFile(`.${decodeURIComponent(pathname)}`).then(
            (bytes) => response.setHeader("Content-Type", type).end(bytes),
            () => response.writeHead(404).end(),
        );
    }
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { address, port } = server.address();
const url = `http://${address}:${port}/`;
const profile = resolve(mkdtempSync("profile."));

function firefoxFlags() {
    const preferences = {
        "app.normandy.enabled": false,
        "app.update.enabled": false,
        "browser.newtabpage.activity-stream.showSponsored": false,
        "browser.newtabpage.activity-stream.showSponsoredTopSites": false,
        "browser.newtabpage.enabled": false,
        "browser.region.network.url": "",
        "browser.safebrowsing.malware.enabled": false,
        "browser.safebrowsing.phishing.enabled": false,
        "datareporting.healthreport.uploadEnabled": false,
        "datareporting.policy.dataSubmissionEnabled": false,
        "datareporting.usage.uploadEnabled": false,
        "dom.push.connection.enabled": false,
        "extensions.getAddons.cache.enabled": false,
        "extensions.systemAddon.update.enabled": false,
        "extensions.update.enabled": false,
        "media.gmp-manager.updateEnabled": false,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "network.dns.disabled": true,
        "network.proxy.allow_bypass": false,
        "network.proxy.failover_direct": false,
        "network.proxy.http": address,
        "network.proxy.http_port": port,
        "network.proxy.ssl": address,
        "network.proxy.ssl_port": port,
        "network.proxy.type": 1,
        "network.trr.mode": 5,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "telemetry.fog.test.localhost_port": -1,
        "toolkit.telemetry.unified": false,
    };
    const lines = Object.entries(preferences).map(
        ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
    );
    writeFileSync(`${profile}/user.js`, lines.join(""));
    return ["--no-remote", "--profile", profile];
}

function chromiumFlags() {
    return [
        `--user-data-dir=${profile}`,
        `--proxy-server=${url}`,
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--disable-quic",
        "--disable-sync",
        "--no-first-run",
        ...(process.getuid() === 0 ? ["--no-sandbox"] : []), // It refuses root otherwise.
    ];
}

const flags = program === "chromium" ? chromiumFlags() : firefoxFlags();
const browser = spawn(program, ["--headless", ...flags, url], {
    env: {
        ...process.env,
        HOME: profile,
        MOZ_CRASHREPORTER_DISABLE: "1",
        MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", // Or Firefox ignores services.settings.server.
    },
    stdio: ["ignore", "ignore", "pipe"],
    timeout: 180_000,
});
let log = "";
browser.stderr.on("data", (text) => {
    log += text;
});
const ended = once(browser, "close");
const [{ lines, error }] = await Promise.race([
    once(server, "report"),
    ended.then(() => [{ lines: [], error: `${program} ended without a report:\n${log}` }]),
]);
browser.kill();
await ended;
server.close();
console.log(lines.join("\n"));
if (error !== undefined) {
    console.error(error);
    process.exitCode = 1;
}
