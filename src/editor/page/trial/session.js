// One trial of the open template: what the designer has set, and what the machine made of it.

/** @import { Card } from "../canvas/cards.js" */
/** @import { CompiledNode, Report, Status } from "../types.js" */
import { request } from "../api.js";
import { compiledCards } from "../canvas/cards.js";
import { here } from "../location.js";
import { changed, inTurn } from "../store.js";

/** @typedef {boolean | number | string | null} Value */
/** @typedef {{ id: number, name: string, type: string, shared: boolean, sensor: string | null, interval: number }} Variable */
/** @typedef {{ trial: number, nodes: CompiledNode[], variables: Variable[], actions: string[], values: Value[] }} Start */

/**
 * @typedef {object} Frame
 * @property {Status | null} status
 * @property {string | null} fault
 * @property {Report} report
 * @property {Value[]} values
 * @property {string[]} running
 * @property {[string, Status | null][]} events
 */

const MOST_LOGGED = 200;

export const trial = {
  /** @type {Start | undefined} */
  start: undefined,
  /** @type {Frame | undefined} */
  frame: undefined,
  /** Why the tree cannot run. */
  refusal: "",
  /** @type {Card[]} */
  cards: [],
  /** @type {Map<string, string>} The values set by hand, by type and name. A trial starts with them. */
  inputs: new Map(),
  /** @type {Record<string, Status>} How each action ends whenever it runs. */
  results: {},
  /** @type {{ key: number, clock: number, action: string, status: Status | null }[]} Latest first. */
  log: [],
  dt: 0.25,
  isPlaying: false,
};

let timer = 0;

/** Starts afresh on the open template, as it now is. */
export async function begin() {
  pause();
  Object.assign(trial, { start: undefined, frame: undefined, refusal: "", cards: [], log: [] });
  if (!here.template) return changed();
  /** @type {Start | undefined} */
  const start = await request("try/start", { id: here.template.id }).catch(
    (error) => void (trial.refusal = error.message),
  );
  if (!start) return changed();
  Object.assign(trial, { start, cards: compiledCards(start.nodes) });
  const kept = start.variables.filter(({ name, type }) => trial.inputs.has(`${type} ${name}`) && type !== "trigger");
  await tick(0, Object.fromEntries(kept.map(({ id, name, type }) => [id, trial.inputs.get(`${type} ${name}`) ?? ""])));
}

export function resetVariables() {
  trial.inputs.clear();
  return begin();
}

/**
 * @param {number} dt
 * @param {Record<number, string>} [writes]
 * @param {Record<string, Status>} [endings] For this tick alone.
 */
export async function tick(dt, writes = {}, endings = {}) {
  if (!trial.start) return;
  const body = { trial: trial.start.trial, dt, writes, results: { ...trial.results, ...endings } };
  /** @type {Frame} */
  const frame = await request("try/step", body).catch((error) => {
    pause();
    changed();
    throw error;
  });
  trial.frame = frame;
  for (const [action, status] of frame.events) {
    trial.log.unshift({ key: (trial.log[0]?.key ?? 0) + 1, clock: frame.report.clock, action, status });
  }
  trial.log.splice(MOST_LOGGED);
  if (frame.fault) pause();
  changed();
}

/**
 * Sets a variable, and shows what follows in a tick that takes no time, or just enough for its sensor to be read again.
 * @param {Variable} variable
 * @param {string} text
 */
export function write({ id, name, type, interval }, text) {
  return inTurn(async () => {
    await tick(interval, { [id]: text });
    trial.inputs.set(`${type} ${name}`, text);
  });
}

export function pause() {
  trial.isPlaying = false;
  clearTimeout(timer);
}

export function playOrPause() {
  const next = async () => {
    await inTurn(() => (trial.isPlaying ? tick(trial.dt) : undefined));
    clearTimeout(timer);
    if (trial.isPlaying) timer = setTimeout(next, Math.max(30, Math.min(1000, trial.dt * 1000)));
  };
  if (trial.isPlaying) pause();
  else trial.isPlaying = trial.start !== undefined;
  if (trial.isPlaying) void next();
  changed();
}
