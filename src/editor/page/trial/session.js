// One trial of the open template: what the designer has done so far, and what the machine made of it.

/** @import { Card } from "../canvas/cards.js" */
/** @import { Scenario, Status, Step, TrialFrame, TrialStart, TrialVariable } from "../protocol.js" */
import { Unreachable, request } from "../api.js";
import { compiledCards } from "../canvas/cards.js";
import { here } from "../location.js";
import { changed, inTurn } from "../store.js";
import { toast } from "../ui/popups.js";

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
  /** @type {Map<string, string>} The values set by hand, by type and name. A new trial starts with them. */
  inputs: new Map(),
  /** @type {Record<string, Status>} How each action ends whenever it runs. */
  results: {},
  dt: 0.25,
  isPlaying: false,
};

let timer = 0;

/** @type {(variable: TrialVariable) => string} */
const inputKey = ({ type, name }) => `${type} ${name}`;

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
  Object.assign(trial, { scenario, start: undefined, frame: undefined, cards: [], refusal: "" });
}

export async function restart() {
  pause();
  if (!here.template) return showNoTrial("");
  const refusal = await play({ seed: trial.scenario.seed, steps: [] });
  if (refusal) return showNoTrial(refusal);
  const kept = trial.start?.variables.filter((variable) => trial.inputs.has(inputKey(variable))) ?? [];
  await tick({ dt: 0, writes: Object.fromEntries(kept.map((it) => [it.name, trial.inputs.get(inputKey(it)) ?? ""])) });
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

export function resetInputs() {
  trial.inputs.clear();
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
  const step = { dt: trial.dt, results: { ...trial.results }, ...happenings };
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
 * Sets a variable, and shows what follows in a tick that takes no time.
 * @param {TrialVariable} variable
 * @param {string} text
 */
export function write(variable, text) {
  return inTurn(async () => {
    await tick({ dt: 0, writes: { [variable.name]: text } });
    if (variable.type !== "trigger") trial.inputs.set(inputKey(variable), text);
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
