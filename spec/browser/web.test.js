// Builds the demo with the commands in docs/shipping.md, and plays it in the Chromium that is on the PATH.
// With SCREENSHOT=FILE.png, it keeps a picture of the game.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const root = path.resolve(import.meta.dirname, "../..");
const program = process.env.BEHAVIOR_TREE ?? path.join(root, "target/debug/behavior-tree");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "behavior-tree web "));
const PATIENCE = 120_000;

/** Goes after the demo's main.lua. It plays ten seconds at a key, and prints what the next frame writes on the screen. */
const REPORTER = `
local load = love.load
function love.load(arguments)
  load(arguments)
  if not love.draw then return end
  local draw, keypressed, write, texts = love.draw, love.keypressed, love.graphics.print, nil
  function love.graphics.print(text, ...)
    if texts then texts[#texts + 1] = text end
    return write(text, ...)
  end
  function love.keypressed(key)
    if key ~= "return" then return keypressed(key) end
    for _ = 1, 100 do love.update(0.1) end
    texts = {}
  end
  function love.draw()
    draw()
    if texts then print("screen: " .. table.concat(texts, "|")) end
    texts = nil
  end
  print("exported: " .. tostring(require("loader").isExported))
end
`;

let browser;

before(async () => {
  const game = path.join(scratch, "game");
  fs.cpSync(path.join(root, "examples/harvest"), game, { recursive: true });
  fs.appendFileSync(path.join(game, "main.lua"), REPORTER);
  const page = fs.readFileSync(path.join(root, "docs/shipping.md"), "utf8");
  const [, commands] = page.match(/^## In a browser$.*?```sh\n(.*?)```/ms);
  const PATH = [path.dirname(program), path.join(import.meta.dirname, "node_modules/.bin"), process.env.PATH].join(":");
  execFileSync("sh", ["-ec", commands], { cwd: game, env: { ...process.env, PATH } });

  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
});

after(async () => {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true });
});

/** Starts the game with these arguments. `printed` waits for its next line that matches, and fails at any error. */
async function start(context, ...flags) {
  const page = await browser.newPage({ viewport: { width: 1320, height: 860 } });
  context.after(() => page.close());
  await page.route("**/*", (route) => {
    const file = path.join(scratch, "web", new URL(route.request().url()).pathname);
    if (!file.endsWith("index.html")) return fs.existsSync(file) ? route.fulfill({ path: file }) : route.abort();
    const body = fs.readFileSync(file, "utf8").replace('["./game.love"]', JSON.stringify(["./game.love", ...flags]));
    return route.fulfill({ contentType: "text/html", body });
  });
  const crashed = new Promise((_, reject) => {
    const lines = [];
    const fail = (line) => reject(new Error([...lines, line].join("\n")));
    page.on("pageerror", (error) => fail(error.message));
    page.on("dialog", (dialog) => fail(dialog.message()));
    page.on("console", (line) => (/^Error|FAILED/.test(line.text()) ? fail(line.text()) : lines.push(line.text())));
  });
  crashed.catch(() => {});
  const printed = async (pattern) => {
    const line = page.waitForEvent("console", { predicate: (line) => pattern.test(line.text()), timeout: PATIENCE });
    return (await Promise.race([line, crashed])).text();
  };
  const first = printed(/^(exported|OK):/);
  await page.goto("http://localhost/index.html", { waitUntil: "commit" });
  return { page, printed, first: await first };
}

test("the exported tree agrees with the state machine", async (context) => {
  const { first } = await start(context, "--verify");
  assert.match(first, /^OK: .* 24 workers for 10000 frames/);
});

test("the demo plays from the export, answers keys, and saves and loads", async (context) => {
  const { page, printed, first } = await start(context);
  assert.equal(first, "exported: true");
  const play = async (...keys) => {
    const screen = printed(/^screen:/);
    for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
    return await screen;
  };

  assert.match(await play("F5"), /MINERALS\|[1-9]\d*\|AGENTS\|\d\d\|.*Worker 1.*Running/);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT, timeout: PATIENCE });
  assert.match(await play("Space", "a"), /AGENTS\|1\d\d\|/);
  assert.match(await play("F9"), /AGENTS\|\d\d\|/);
});
