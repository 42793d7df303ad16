// Try it and the Lua module are given the same random trees and the same inputs, and have to do the same.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { env, luajit, root, startEditor } from "./support/editor.js";

const TREES = 40 * Number(process.env.BT_EFFORT ?? 1);
const STEPS = 25;

const VALUES = {
  bool: [true, false],
  trigger: [true],
  int: [0, 1, 2, 3, -1],
  float: [0, 0.25, 0.75, 1],
  string: ["idle", "busy", "lost"],
  object: ["rock", "tree", null],
};

function runLua(words, input) {
  const options = { cwd: root, env, input, encoding: "utf8", maxBuffer: Infinity };
  const lines = execFileSync(luajit, ["spec/browser/support/trial.lua", ...words], options);
  return lines.trim().split("\n").map(JSON.parse);
}

function asLua(value) {
  if (value === null || typeof value !== "object") return value === null ? "nil" : JSON.stringify(value);
  const field = ([key, item]) => (Array.isArray(value) ? "" : `[${asLua(key)}]=`) + asLua(item);
  return `{${Object.entries(value).map(field)}}`;
}

/** Park and Miller's generator. */
function newDice(seed) {
  let state = seed * 7919;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  return { pick: (list) => list[below(list.length)], some: (list, oneIn) => list.filter(() => below(oneIn) === 0) };
}

function randomStep({ pick, some }, start, frame) {
  const ending = () => pick(["success", "success", "failure"]);
  const names = frame.runs.map(({ name }) => name);
  const single = names.filter((name) => names.indexOf(name) === names.lastIndexOf(name));
  return {
    dt: pick([0, 0.1, 0.25, 0.5]),
    writes: some(start.variables, 8).map(({ name, type }) => ({ name, value: pick(VALUES[type]) })),
    results: Object.fromEntries(some(start.actions, 8).map((action) => [action, ending()])),
    endings: some(single, 3).map((action) => ({ action, status: ending() })),
  };
}

const spell = (value) => String(value ?? "nil");
const spellAll = (list) => Object.fromEntries(list.map(({ name, value }) => [name, spell(value)]));

/** Values as text, without those that are nil, as a Lua table has none. */
function comparable(table) {
  const entries = Object.entries(table).map(([name, value]) => [name, spell(value)]);
  return Object.fromEntries(entries.filter(([, text]) => text !== "nil"));
}

function fromEditor({ variables }, { status, log, events, running, texts, unsensed }) {
  const calls = log.slice(log.length - events.length);
  return {
    status: status ?? "error",
    calls: calls.map(({ call, status }) => [call.name, status ?? "started", comparable(call.parameters)]),
    running,
    values: comparable(Object.fromEntries(variables.map(({ id, name }) => [name, unsensed[id] ?? texts[id]]))),
  };
}

function fromModule({ status, calls, running, values }) {
  const call = ([name, what, parameters]) => [name, what, comparable(parameters)];
  return { status, calls: calls.map(call), running, values: comparable(values) };
}

async function tryOut(ask, id, seed) {
  const [dice, steps, frames, scenario] = [newDice(seed), [], [], { seed, steps: [] }];
  const start = await ask("try/start", { id, scenario });
  let { frame } = start;
  while (steps.length < STEPS) {
    const step = randomStep(dice, start, frame);
    steps.push(step);
    scenario.steps.push({ ...step, writes: spellAll(step.writes) });
    frame = await ask("try/step", { trial: start.trial, ...scenario.steps.at(-1) });
    frames.push(fromEditor(start, frame));
  }
  assert.deepEqual((await ask("try/start", { id, scenario })).frame, frame, `the replay of seed ${seed}`);
  return { seed, variables: start.variables, steps, frames };
}

test("Try it does what the Lua module does, and a scenario played again ends the same", async (t) => {
  const { address, write } = await startEditor(t);
  async function ask(route, body = {}) {
    const response = await fetch(`${address}api/${route}`, { method: "POST", body: JSON.stringify(body) });
    return response.ok ? response.json() : assert.fail(await response.text());
  }
  const cases = [];
  for (const [index, xml] of runLua(["trees", String(TREES)]).entries()) {
    write("random.xml", xml);
    const [file] = (await ask("refresh")).snapshot.files;
    const template = file.root.children.find(({ name }) => name === "BehaviorTemplate");
    cases.push({ xml, ...(await tryOut(ask, template.id, index + 1)) });
  }
  const played = runLua(["play"], cases.map((it) => asLua({ ...it, frames: null })).join("\n"));
  for (const [index, { seed, xml, steps, frames }] of cases.entries()) {
    for (const [tick, frame] of frames.entries()) {
      const [found, expected] = [frame, fromModule(played[index][tick])].map((it) => ({ seed, tick, ...it }));
      assert.deepEqual({ xml, step: steps[tick], ...found }, { xml, step: steps[tick], ...expected });
    }
  }
  const calls = cases.flatMap(({ frames }) => frames.flatMap((frame) => frame.calls));
  assert.ok(calls.length > TREES * 10, `only ${calls.length} calls were compared`);
});
