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
const LISTS = [["idle", "busy"], ["idle", "busy", "lost"], ["lost"], [], null, "rock"];

/** As `support/trial.lua` declares them. */
const ACTION = {
  parameters: { p: "object", gait: "string", live: "object", out: "int" },
  details: { gait: { default: "walk" }, live: { live: true }, out: { output: true } },
};
const CATALOG = { version: 2, actions: { Act1: ACTION, Act2: ACTION, Act3: ACTION, Act4: ACTION } };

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

/** The functions, and those of their calls whose numbers Lua spells alike. */
function answerable({ functions }, { results }) {
  const isAlike = (call) => (call.match(/[\d.]+/g) ?? []).every((number) => Number.isInteger(number * 4));
  const callsOf = (input) => Object.keys(results).filter((call) => call.split("(")[0] === input.name && isAlike(call));
  return functions.flatMap((input) => callsOf(input).map((name) => ({ ...input, name })));
}

function randomStep({ pick, some }, start, frame, isFirst) {
  const given = ({ name, type, values }) => ({
    name,
    value: pick(name === "route" ? LISTS : values.length > 0 ? values : VALUES[type]),
  });
  const byName = (inputs) => Object.fromEntries(inputs.map(given).map(({ name, value }) => [name, value]));
  const event = ({ name, fields }) => ({ name, fields: byName(some(fields, 2).map(([input]) => input)) });
  const ending = () => pick(["success", "success", "failure"]);
  const names = frame.runs.map(({ name }) => name);
  const single = names.filter((name) => names.indexOf(name) === names.lastIndexOf(name));
  return {
    dt: pick([0, 0.1, 0.25, 0.5]),
    writes: some(start.variables, isFirst ? 2 : 8).map(given),
    functions: (isFirst ? start.functions : some(answerable(start, frame), 4)).map(given),
    events: some([...start.events, ...start.events, ...start.events], 5).map(event),
    holders: Object.fromEntries(some(start.slots, 5).map((slot) => [slot, pick([0, 0, 1, 2])])),
    outputs: Object.fromEntries(Object.entries(start.outputs).map(([action, inputs]) => [action, byName(inputs)])),
    results: Object.fromEntries(some(start.actions, 8).map((action) => [action, ending()])),
    endings: some(single, 3).map((action) => ({ action, status: ending() })),
  };
}

const spell = (value) => (Array.isArray(value) ? `[${value.join(", ")}]` : String(value ?? "nil"));
const spellAll = (list) => Object.fromEntries(list.map(({ name, value }) => [name, spell(value)]));

const mapValues = (table, change) => Object.fromEntries(Object.entries(table).map(([key, it]) => [key, change(it)]));

/** A step as a scenario has it, with its values as text. */
const spellStep = (step) => ({
  ...step,
  writes: spellAll(step.writes),
  functions: spellAll(step.functions),
  events: step.events.map(({ name, fields }) => ({ name, fields: mapValues(fields, spell) })),
  outputs: mapValues(step.outputs, (outputs) => mapValues(outputs, spell)),
});

/** Values as text, without those that are nil, as a Lua table has none. */
function comparable(table) {
  const entries = Object.entries(table).map(([name, value]) => [name, spell(value)]);
  return Object.fromEntries(entries.filter(([, text]) => text !== "nil"));
}

function fromEditor({ variables }, { status, log, events, running, texts, unsensed }) {
  const actions = log.filter(({ event }) => !event);
  const calls = actions.slice(actions.length - events.length);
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
    const step = randomStep(dice, start, frame, steps.length === 0);
    steps.push(step);
    scenario.steps.push(spellStep(step));
    frame = await ask("try/step", { trial: start.trial, ...scenario.steps.at(-1) });
    frames.push(fromEditor(start, frame));
  }
  assert.deepEqual((await ask("try/start", { id, scenario })).frame, frame, `the replay of seed ${seed}`);
  return { seed, variables: start.variables, steps, frames, log: frame.log };
}

test("Try it does what the Lua module does, and a scenario played again ends the same", async (t) => {
  const { address, write } = await startEditor(t, { "catalog.json": JSON.stringify(CATALOG) });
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
  const played = runLua(["play"], cases.map((it) => asLua({ ...it, frames: null, log: null })).join("\n"));
  for (const [index, { seed, xml, steps, frames }] of cases.entries()) {
    for (const [tick, frame] of frames.entries()) {
      const [found, expected] = [frame, fromModule(played[index][tick])].map((it) => ({ seed, tick, ...it }));
      assert.deepEqual({ xml, step: steps[tick], ...found }, { xml, step: steps[tick], ...expected });
    }
  }
  const calls = cases.flatMap(({ frames }) => frames.flatMap((frame) => frame.calls));
  assert.ok(calls.length > TREES * 10, `only ${calls.length} calls were compared`);
  assert.ok(
    cases.some(({ log }) => log.some(({ event }) => event === "taken")),
    "no event was taken",
  );
});
