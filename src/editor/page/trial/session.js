// One trial of the open template: what the designer has done so far, and what the machine made of it.

/** @import { Card } from "../canvas/cards.js" */
/** @import { Scenario, SentEvent, Status, Step, TrialFrame, TrialInput, TrialStart } from "../protocol.js" */
import { Unreachable, request } from "../api.js";
import { compiledCards } from "../canvas/cards.js";
import { here } from "../location.js";
import { changed, inTurn, state } from "../store.js";
import { toast } from "../ui/popups.js";

/**
 * @typedef {object} Setting
 * @property {"writes" | "functions" | "holders"} part Where it goes in a step.
 * @property {TrialInput} input
 * @property {string} name The input's, or that of one call of a function.
 * @property {string | number | null} value
 */

export const trial = {
  /** @type {Scenario} All that it takes to come to `frame` again. */
  scenario: { seed: 0, steps: [] },
  /** @type {TrialStart | undefined} */
  start: undefined,
  /** @type {TrialFrame | undefined} */
  frame: undefined,
  /** Why the tree cannot run. */
  refusal: "",
  /** @type {Card[]} */
  cards: [],
  /** @type {Map<string, Setting>} What was set by hand. A new trial starts with all of it that still applies. */
  inputs: new Map(),
  /** @type {Record<string, Status>} How each action ends whenever it runs. */
  results: {},
  /** @type {Map<string, string>} What actions write when they succeed, by `keyWithin`. */
  outputs: new Map(),
  /** @type {SentEvent[]} Those that go with the next tick. */
  queued: [],
  /** @type {{ template?: number, revision?: number }} What it was last played on. */
  tried: {},
  /** @type {number | undefined} */
  selection: undefined,
  /** @type {string | undefined} The name of the kept scenario that it began as. */
  opened: undefined,
  dt: 0.25,
  isPlaying: false,
};

let timer = 0;

/** @type {(input: TrialInput) => string} Changes when a value that was given to the input may no longer fit it. */
const signature = ({ name, type, values }) => JSON.stringify([name, type, values]);

/** @type {(owner: string, input: TrialInput) => string} For an action's output, or an event's field. */
export const keyWithin = (owner, input) => owner + signature(input);

/** @type {(name: string) => TrialInput} */
export const slotInput = (name) => ({ name, type: "int", values: [], description: null });

/** @type {(settings: Setting[]) => Partial<Step>} */
function asStep(settings) {
  /** @type {Record<string, Record<string, Setting["value"]>>} */
  const parts = {};
  for (const { part, name, value } of settings) (parts[part] ??= {})[name] = value;
  return parts;
}

/** @param {TrialStart} start */
function keptSettings({ variables, functions, slots }) {
  const offered = { writes: variables, functions, holders: slots.map(slotInput) };
  return [...trial.inputs.values()].filter(({ part, input }) =>
    offered[part].some((it) => signature(it) === signature(input)),
  );
}

/** @param {TrialStart} start */
function chosenOutputs({ outputs }) {
  /** @type {Record<string, Record<string, string>>} */
  const chosen = {};
  for (const [action, inputs] of Object.entries(outputs)) {
    for (const input of inputs) {
      const text = trial.outputs.get(keyWithin(action, input));
      if (text) (chosen[action] ??= {})[input.name] = text;
    }
  }
  return chosen;
}

/**
 * Plays a scenario on the open template, as it now is. Gives the program's reason if that cannot be done.
 * @param {Scenario} scenario
 * @returns {Promise<string>}
 */
async function play(scenario) {
  try {
    /** @type {TrialStart} */
    const start = await request("try/start", { id: here.template?.id, scenario, replaces: trial.start?.trial });
    Object.assign(trial, { scenario, start, frame: start.frame, cards: compiledCards(start.nodes), refusal: "" });
    return "";
  } catch (error) {
    if (error instanceof Unreachable || !(error instanceof Error)) throw error;
    return error.message;
  }
}

/** @param {string} refusal */
function showNoTrial(refusal) {
  pause();
  Object.assign(trial, { start: undefined, frame: undefined, cards: [], refusal });
  changed();
}

/** Forgets the steps so far, and keeps the seed and the values that were set by hand. */
export function clear() {
  pause();
  const scenario = { seed: trial.scenario.seed, steps: [] };
  Object.assign(trial, {
    scenario,
    start: undefined,
    frame: undefined,
    cards: [],
    refusal: "",
    queued: [],
    opened: undefined,
  });
}

export async function restart() {
  pause();
  if (!here.template) return showNoTrial("");
  const refusal = await play({ seed: trial.scenario.seed, steps: [] });
  if (refusal) return showNoTrial(refusal);
  [trial.queued, trial.opened] = [[], undefined];
  if (trial.start) await tick({ dt: 0, ...asStep(keptSettings(trial.start)) });
}

/** Plays the steps so far again, after a change to the files. If the tree is the same, so is the trial. */
export async function replay() {
  if (!here.template || trial.scenario.steps.length === 0) return restart();
  const obstacle = await play(trial.scenario);
  if (!obstacle) return changed();
  // While the tree cannot run at all, the steps wait for it to be mended.
  await restart();
  if (trial.start) toast(`the trial has started again, as it no longer fits the tree: ${obstacle}`);
}

/**
 * Takes a scenario for the trial of the open template. A restart keeps the values of its first step.
 * @param {Scenario} scenario
 */
export async function adopt(scenario) {
  pause();
  const refusal = await play(scenario);
  if (refusal || !trial.start) throw new Error(refusal);
  const [{ writes = {}, functions = {} } = {}] = scenario.steps;
  const { variables, functions: declared } = trial.start;
  /** @type {(part: "writes" | "functions", inputs: TrialInput[], values: Step["functions"]) => [string, Setting][]} */
  const settings = (part, inputs, values = {}) =>
    Object.entries(values).flatMap(([name, value]) => {
      const input = inputs.find((it) => it.name === name.split("(")[0] && it.type !== "trigger");
      return input ? [[`${part} ${name}`, { part, input, name, value }]] : [];
    });
  trial.inputs = new Map([...settings("writes", variables, writes), ...settings("functions", declared, functions)]);
  trial.tried = { template: here.template?.id, revision: state.revision };
  Object.assign(trial, {
    results: { ...scenario.steps.at(-1)?.results },
    queued: [],
    selection: undefined,
    opened: undefined,
  });
}

export function resetInputs() {
  trial.inputs.clear();
  trial.outputs.clear();
  return restart();
}

/** @param {string} text */
export function setSeed(text) {
  const seed = Number(text);
  if (!Number.isFinite(seed)) {
    changed();
    throw new Error("a seed is a number, as in `tree:spawn(owner, { seed = 7 })`");
  }
  trial.scenario = { seed, steps: [] };
  return restart();
}

/** @param {Partial<Step>} [happenings] By default, a step of the chosen length passes and nothing else happens. */
export async function tick(happenings) {
  if (!trial.start) return;
  const [outputs, events] = [chosenOutputs(trial.start), trial.queued.splice(0)];
  const step = { dt: trial.dt, results: { ...trial.results }, outputs, events, ...happenings };
  try {
    trial.frame = await request("try/step", { trial: trial.start.trial, ...step });
    trial.scenario.steps.push(step);
    if (trial.frame?.fault) pause();
  } catch (error) {
    pause();
    throw error;
  } finally {
    changed();
  }
}

/**
 * Shows what follows in a tick that takes no time.
 * @param {Setting} setting
 */
export function set(setting) {
  return inTurn(async () => {
    await tick({ dt: 0, ...asStep([setting]) });
    if (setting.input.type !== "trigger") trial.inputs.set(`${setting.part} ${setting.name}`, setting);
  });
}

export function pause() {
  trial.isPlaying = false;
  clearTimeout(timer);
}

export function playOrPause() {
  const next = async () => {
    await inTurn(() => (trial.isPlaying ? tick() : undefined));
    clearTimeout(timer);
    if (trial.isPlaying) timer = setTimeout(next, Math.max(30, Math.min(1000, trial.dt * 1000)));
  };
  if (trial.isPlaying) pause();
  else trial.isPlaying = trial.start !== undefined;
  if (trial.isPlaying) void next();
  changed();
}
