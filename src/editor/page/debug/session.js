// What the page knows of games and recordings. The program keeps their history, and is asked for one view at a time.

/** @import { Card } from "../canvas/cards.js" */
/** @import { AgentView, DebugOrder, DebugQuery, DebugView, Seek, SourceView, TreeView } from "./protocol.js" */
import { Unreachable, request } from "../api.js";
import { compiledCards } from "../canvas/cards.js";
import { changed, fail, state } from "../store.js";
import { tab } from "../tab.js";
import { toast } from "../ui/popups.js";

const POLL_MILLISECONDS = { shown: 80, hidden: 400 };
const PIECE_BYTES = 4 << 20;

/** What a view has while no agent is shown. */
const NO_AGENT = { agent: null, isTicking: false, timeline: null, frame: null, earlier: null, tree: null, heat: null };
const NO_SOURCE = { ...NO_AGENT, templates: [], lost: 0, hitAgents: [], breakpoints: [] };

export const debug = {
  /** @type {DebugView} */
  view: { sources: [], hasOtherRelease: false, notice: null, catalogs: [], ...NO_SOURCE },
  isShown: false,
  /** @type {number | undefined} */
  source: undefined,
  /** @type {number | undefined} */
  agent: undefined,
  /** @type {Seek | undefined} Without it, the latest frame is shown. */
  seek: undefined,
  /** @type {number | undefined} Where the timeline ends while it is rewound, so that it stands still. */
  frozenEnd: undefined,
  filter: "",
  showsHeat: false,
  /** @type {TreeView | undefined} */
  tree: undefined,
  /** @type {Card[]} */
  cards: [],
  /** @type {number | undefined} */
  selection: undefined,
};

export const currentSource = () => debug.view.sources.find(({ id }) => id === debug.source);
export const isLinked = () => currentSource()?.state === "linked";

/** @type {(agent: AgentView) => string} */
export const nameOf = (agent) => agent.name ?? `#${agent.id}`;

/** @type {(seconds: number) => string} */
export const showTime = (seconds) => `${seconds.toFixed(2)} s`;

/** The last change of mind at or before the tick that is shown. */
export function currentChange() {
  const { timeline, frame } = debug.view;
  return timeline?.changes.findLast(({ number }) => number <= (frame?.number ?? -1));
}

const revealed = new Map();

/**
 * Scrolls a list to its current row whenever that becomes another, and otherwise leaves it to the user.
 * @param {string} list
 * @param {number | undefined} current
 * @param {string} selector
 */
export function revealOnce(list, current, selector) {
  if (revealed.get(list) === current) return;
  revealed.set(list, current);
  requestAnimationFrame(() => document.querySelector(selector)?.scrollIntoView({ block: "nearest" }));
}

/** What has been acted on: the last answer and notice, the moves between games, and each game's last hold. */
const known = { text: "", moves: new Set(), notice: NaN, holds: new Map() };

/** Counts the designer's choices, so that the answer to an earlier one is dropped. */
let choices = 0;

/** @type {Promise<void> | undefined} */
let asking;

/** @param {Partial<typeof debug>} choice */
export function choose(choice) {
  if ("source" in choice && choice.source !== debug.source) {
    Object.assign(debug, { agent: undefined, tree: undefined, cards: [], selection: undefined });
    debug.view = { ...debug.view, ...NO_SOURCE };
  }
  Object.assign(debug, "agent" in choice || "source" in choice ? { seek: undefined } : {}, choice);
  debug.frozenEnd = debug.seek && (debug.frozenEnd ?? debug.view.timeline?.end);
  [choices, known.text] = [choices + 1, ""];
  changed();
  return refresh();
}

/** Resolves once the view answers the latest choice. */
function refresh() {
  return (asking ??= askUntilCurrent());
}

async function askUntilCurrent() {
  try {
    for (let asked = NaN; asked !== choices;) {
      asked = choices;
      const { source, agent, seek, filter, showsHeat: heat, tree, isShown } = debug;
      /** @type {DebugQuery} */
      const query = { tab, source, agent, seek, filter, heat, tree: tree?.id, isHidden: !isShown };
      const view = await request("debug/view", query);
      // While scrubbing, a frame that is a moment late is better than none.
      if (asked === choices || (source === debug.source && agent === debug.agent)) takeView(view, asked === choices);
    }
  } finally {
    asking = undefined;
  }
}

/**
 * @param {DebugView} view
 * @param {boolean} isCurrent
 */
function takeView(view, isCurrent) {
  const text = JSON.stringify(view);
  if (text === known.text) return;
  [known.text, debug.view] = [text, view];
  if (view.tree) {
    const isSameTree = view.tree.nodes.length === debug.tree?.nodes.length && view.tree.name === debug.tree.name;
    Object.assign(debug, { tree: view.tree, cards: compiledCards(view.tree.nodes) });
    if (!isSameTree) debug.selection = undefined;
  }
  if (isCurrent && debug.seek && view.frame) debug.seek = { number: view.frame.number };
  const all = (/** @type {"actions" | "sensors" | "functions"} */ group) =>
    Object.assign({}, ...view.catalogs.map((it) => it[group]));
  state.liveCatalog = { actions: all("actions"), sensors: all("sensors"), functions: all("functions") };
  showNotice(view);
  followEvents(view);
  changed();
}

/** @param {DebugView} view */
function showNotice({ notice }) {
  const [number, answer] = notice ?? [0];
  // One from before the page was loaded is not shown.
  if (answer && number > known.notice) toast(answer.text, { isError: answer.failed });
  known.notice = number;
}

/**
 * Leaves a game that has disconnected for a newer one, whichever of the two came first. One that the designer goes back
 * to afterwards stays.
 * @param {SourceView[]} sources
 */
function successor(sources) {
  const newest = sources.findLast(({ state }) => state === "linked");
  const current = currentSource();
  if (!current) return newest ?? sources.at(-1);
  if (current.state === "file" || !newest || newest.id < current.id) return undefined;
  const move = `${current.id} ${newest.id}`;
  if (current.state === "linked" || known.moves.has(move)) return undefined;
  for (const { id, state } of sources) if (state === "lost") known.moves.add(`${id} ${newest.id}`);
  return newest;
}

/**
 * Turns to a game that takes the place of the shown one, and to an agent that has just reached a breakpoint.
 * @param {DebugView} view
 */
function followEvents({ sources, templates }) {
  const next = successor(sources);
  if (next) return void choose({ source: next.id });
  for (const { id, hold } of sources) {
    if (!hold?.hit || known.holds.get(id) === hold.number) continue;
    known.holds.set(id, hold.number);
    if (!debug.isShown) toast("The game is held at a breakpoint. See the Debug tab.");
    return void choose({ source: id, agent: hold.hit[0], showsHeat: false });
  }
  const first = templates[0]?.agents[0];
  if (first && debug.agent === undefined) void choose({ agent: first.id });
}

export async function poll() {
  await refresh().catch((error) => error instanceof Unreachable || fail(error));
  setTimeout(poll, debug.isShown && state.connected ? POLL_MILLISECONDS.shown : POLL_MILLISECONDS.hidden);
}

/**
 * Rejects with the program's words if it refuses.
 * @param {DebugOrder} what
 */
export async function order(what) {
  await request("debug/order", { source: debug.source, ...what });
  await choose({});
}

/** @param {File} file */
export async function openRecording(file) {
  const source = await request("debug/open", { name: file.name });
  for (let at = 0; at < file.size; at += PIECE_BYTES) {
    await request(`debug/piece/${source}`, file.slice(at, at + PIECE_BYTES));
  }
  const warning = await request(`debug/piece/${source}`, new Blob());
  if (warning) toast(warning);
  await choose({ source });
}
