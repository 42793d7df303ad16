// Starts the real program on a scratch folder, and opens its page in the Chromium that is on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const root = path.resolve(import.meta.dirname, "../../..");
export const target = process.env.CARGO_TARGET_DIR ?? path.join(root, "target");
export const program = process.env.BEHAVIOR_TREE ?? path.join(target, "debug/behavior-tree");

const PATIENCE = 20_000;

/** Editors and games meet in the home folder. Those of the tests get one of their own. */
export const home = fs.mkdtempSync(path.join(os.tmpdir(), "behavior-tree-home-"));
export const env = { LUA_CPATH: path.join(target, "lua/module-lua51-spec/?.so"), ...process.env, HOME: home };
export const luajit = process.env.LUAJIT ?? path.join(target, "lua/bin/luajit");
process.on("exit", () => fs.rmSync(home, { recursive: true }));

export function launchBrowser() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** Tries `check` until it passes, since the page acts a moment after a key is pressed. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A file with one template, `T`, whose tree and variables are these lines. */
export const treeFile = (nodes, variables = "") => `<Root>
  <BehaviorTemplate name="T">
    <BehaviorTree>
${nodes.replace(/^/gm, "      ")}
    </BehaviorTree>
    <BlackBoard>${variables}</BlackBoard>
  </BehaviorTemplate>
</Root>
`;

/** Such a file, whose template has another name. */
export const named = (name, nodes, variables) => treeFile(nodes, variables).replace('"T"', `"${name}"`);

export const underRoot = (elements, file) => file.replace("<Root>", `<Root>\n  ${elements}`);

/**
 * Runs the program until the test ends. `files` gives contents by path, or is a folder to copy.
 * `folder` is one that an earlier editor had, and `browserPath` the PATH on which to find a program that opens pages.
 * Otherwise the edited folder is `trees` in a scratch folder, so that tests can put things just outside it.
 */
export async function startEditor(test, files = {}, flags = ["--port", "0"], { folder, browserPath } = {}) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "behavior-tree-"));
  folder ??= path.join(scratch, "trees");
  const at = (name) => path.join(folder, name);
  const write = (name, contents) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), contents);
  };
  fs.mkdirSync(folder, { recursive: true });
  if (typeof files === "string") fs.cpSync(files, folder, { recursive: true });
  else for (const [name, contents] of Object.entries(files)) write(name, contents);

  const child = spawn(program, ["edit", folder, ...(browserPath ? [] : ["--no-open"]), ...flags], {
    env: { ...env, PATH: browserPath ?? env.PATH },
  });
  const ended = once(child, "exit");
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  test.after(async () => {
    child.kill("SIGKILL");
    await ended;
    fs.rmSync(scratch, { recursive: true });
    assert.doesNotMatch(printed, /panicked/);
  });
  const address = await eventually(() => /(http:\S+)\s/.exec(printed)?.[1] ?? assert.fail(`no address: ${printed}`));
  const read = (name, encoding = "utf8") => fs.readFileSync(at(name), encoding);
  return {
    address,
    port: Number(new URL(address).port),
    child,
    ended,
    folder,
    at,
    read,
    write,
    printed: () => printed,
  };
}

/** `startEditor` with its page open. An error in the page fails the test. */
export async function openEditor(test, browser, files, { folder, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
  const errors = [];
  test.after(() => context.close());
  const editor = await startEditor(test, files, undefined, { folder });
  test.after(() => assert.deepEqual(errors, []));
  context.setDefaultTimeout(PATIENCE);
  await context.addInitScript(keepToasts);
  async function openTab() {
    const page = await context.newPage();
    page.on("pageerror", (error) => errors.push(error.stack));
    await page.goto(editor.address);
    await page.getByRole("tab", { name: "Edit" }).waitFor();
    return { page, ...gestures(page) };
  }
  return { ...editor, ...(await openTab()), openTab };
}

/** Runs in the page. A toast goes away by the clock, which a busy machine may outlast. */
function keepToasts() {
  globalThis.toldSoFar = [];
  const keep = ({ target, addedNodes }) =>
    target.id === "toasts" && globalThis.toldSoFar.push(...[...addedNodes].map((toast) => toast.textContent));
  new MutationObserver((changes) => changes.forEach(keep)).observe(document, { childList: true, subtree: true });
}

function gestures(page) {
  const card = (name) => page.getByRole("treeitem", { name, exact: true });
  const button = (name) => page.getByRole("button", { name, exact: true });

  /** Waits until the page has had its answers to all that was asked before, and has the scope that follows. */
  const settle = () =>
    page.evaluate(async () => {
      const [{ inTurn }, { updateScope }] = [await import("./store.js"), await import("./location.js")];
      // Keys that were held back during one turn ask for theirs as it ends.
      await inTurn(() => new Promise((resolve) => setTimeout(resolve)));
      await inTurn(updateScope);
    });

  /** Waits for a toast with this text. One that has come and gone since the last call counts. */
  const told = (text) =>
    eventually(async () => {
      const toasts = await page.evaluate(() => globalThis.toldSoFar);
      const index = toasts.findIndex((toast) => toast.includes(text));
      assert.ok(index >= 0, `no toast says "${text}": ${toasts.join(" | ")}`);
      await page.evaluate((count) => globalThis.toldSoFar.splice(0, count), index + 1);
    });

  /** Each key meets the page as the gesture before it has left it. */
  async function press(...keys) {
    await settle();
    for (const key of keys) {
      await page.keyboard.press(key);
      await settle();
    }
  }

  /** Types over the selection and presses Enter. */
  async function enter(text) {
    await settle();
    await page.keyboard.insertText(text);
    await page.keyboard.press("Enter");
    await settle();
  }

  /** `height` is where on the target to let go: 0 at its top, 1 at its bottom. */
  async function drag(from, to, height = 0.5) {
    await from.hover();
    const box = await to.boundingBox();
    await page.mouse.down();
    await page.mouse.move(box.x + box.width / 2, box.y + box.height * height, { steps: 3 });
    await page.mouse.up();
    await settle();
  }

  /** The canvas as text: the cards' names, each with its children in brackets. */
  async function outline() {
    await settle();
    const cards = await page.getByRole("treeitem").evaluateAll((all) => all.map((it) => [it.ariaLabel, +it.ariaLevel]));
    const after = (level, next) => (next > level ? "(" : ")".repeat(level - Math.max(next, 1)) + (next ? ", " : ""));
    return cards.map(([name, level], index) => name + after(level, cards[index + 1]?.[1] ?? 0)).join("");
  }

  return { card, button, settle, told, press, enter, drag, outline };
}
