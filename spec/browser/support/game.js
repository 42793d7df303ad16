// Real games in other processes, and the editor's debugger without its page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { env, eventually, home, luajit, openEditor, treeFile } from "./editor.js";

export const GUARD = treeFile(
  `<Priority>
  <Condition expression="hp less 30">
    <Action behavior="Flee"/>
  </Condition>
  <Action behavior="Patrol"/>
</Priority>`,
  `<Variable name="hp" type="float" value="100"/><Variable name="mood" type="string" value="calm"/>`,
);

/** Starts game.lua on the tree in `file`. `run` has it run a line of Lua, and gives the result as text. */
export async function startGame(test, file, count = 3) {
  const child = spawn(luajit, [path.join(import.meta.dirname, "game.lua")], { env });
  const ended = once(child, "exit");
  const answers = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  let [complaints, timer] = ["", undefined];
  child.stderr.on("data", (text) => (complaints += text));
  child.stdin.on("error", () => {});
  async function run(line) {
    child.stdin.write(`${line}\n`);
    return (await answers.next()).value;
  }
  const pause = () => clearInterval(timer);
  /** Runs a line again and again, as a game runs its frames. */
  function play(line = "frame()") {
    pause();
    timer = setInterval(() => run(line), 15);
  }
  test.after(async () => {
    pause();
    child.kill("SIGKILL");
    await ended;
    assert.equal(complaints, "");
  });
  await run(`start(${JSON.stringify(file)}, ${count})`);
  return {
    child,
    ended,
    run,
    play,
    pause,
    becomes: (line, text) => eventually(async () => assert.equal(await run(line), text)),
  };
}

/** Runs a LÖVE game in a window on a display of its own, until the test ends. */
export function startLove(test, folder, flags) {
  const child = spawn("xvfb-run", ["--auto-servernum", "love", folder, ...flags], { env, detached: true });
  const ended = once(child, "exit");
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  test.after(async () => {
    process.kill(-child.pid, "SIGTERM");
    await ended;
    assert.doesNotMatch(printed, /Error|panicked/);
  });
}

export const keysPath = (port) => path.join(home, ".behavior-tree", `${port}.link`);
export const keysOf = (port) => JSON.parse(fs.readFileSync(keysPath(port), "utf8"));

/** Asks an editor what its page would. */
export function debuggerOf({ address }) {
  async function ask(route, body) {
    const response = await fetch(`${address}api/debug/${route}`, { method: "POST", body: JSON.stringify(body) });
    assert.equal(response.status, 200, await response.clone().text());
    return response.json();
  }
  const view = (query) => ask("view", { source: 1, ...query });
  return {
    view,
    order: (what, details) => ask("order", { source: 1, do: what, ...details }),
    /** The first view that passes `check`. */
    sees: (check, query) =>
      eventually(async () => {
        const seen = await view(query);
        assert.ok(check(seen), `${check} of ${JSON.stringify(seen).slice(0, 2000)}`);
        return seen;
      }),
  };
}

/** Ways to open the Debug tab in this browser: alone, and on a running game. */
export function debuggerPages(browser) {
  async function openDebugger(t, text) {
    const editor = await openEditor(t, browser, { "T.xml": text });
    const { page } = editor;
    await page.getByRole("tab", { name: "Debug" }).click();
    const region = (name) => page.getByRole("region", { name, exact: true });
    const shows = (name, text) => region(name).filter({ hasText: text }).waitFor();
    return { ...editor, region, shows, says: (text) => page.locator(".situation", { hasText: text }).waitFor() };
  }

  async function debugGame(t, text = GUARD) {
    const editor = await openDebugger(t, text);
    const game = await startGame(t, editor.at("T.xml"));
    await game.run(`bt.connect({ port = ${editor.port} })`);
    game.play();
    await editor.says(/Guard 1\s*Live/);
    return { ...editor, game };
  }

  return { openDebugger, debugGame };
}
