// What the page knows of games and recordings. The program keeps their history, and is asked for one view at a time.

/** @import { Card } from "../canvas/cards.js" */
/** @import { Agent, DebugView, Seek, Tree } from "./types.js" */
import { Unreachable, request } from "../api.js";
import { compiledCards } from "../canvas/cards.js";
import { changed, fail, state } from "../store.js";
import { h } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { toast } from "../ui/popups.js";

const POLL_MILLISECONDS = { shown: 80, hidden: 400 };
const PIECE_BYTES = 4 << 20;

export const debug = {
  /** @type {DebugView} */
  view: { sources: [], catalogs: [], templates: [], lost: 0, breakpoints: [] },
  isShown: false,
  /** @type {number | undefined} */
  source: undefined,
  /** @type {number | undefined} */
  agent: undefined,
  /** @type {Seek | undefined} Nothing follows the game. */
  seek: undefined,
  /** @type {number | undefined} Where the timeline ends while it is rewound, so that it stands still. */
  frozenEnd: undefined,
  filter: "",
  showsHeat: false,
  /** @type {Tree | undefined} */
  tree: undefined,
  /** @type {Card[]} */
  cards: [],
  /** @type {number | undefined} */
  selection: undefined,
  /** Why the game refused what was saved. */
  refusal: "",
};

export const currentSource = () => debug.view.sources.find(({ id }) => id === debug.source);
export const isLinked = () => currentSource()?.state === "linked";

/** @type {(agent: Agent) => string} */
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

/** What has been acted on: the last answer's text, the newest source, the last notice and each source's last hold. */
const known = { text: "", source: 0, notice: NaN, holds: new Map() };

/** Counts the designer's choices, so that the answer to an earlier one is dropped. */
let choices = 0;
let isAsking = false;

/** @param {Partial<typeof debug>} choice */
export function choose(choice) {
  if ("source" in choice && choice.source !== debug.source) {
    Object.assign(debug, { agent: undefined, tree: undefined, cards: [], selection: undefined });
    debug.view = { ...debug.view, templates: [], agent: null, frame: null, timeline: null };
  }
  Object.assign(debug, "agent" in choice || "source" in choice ? { seek: undefined } : {}, choice);
  debug.frozenEnd = debug.seek && (debug.frozenEnd ?? debug.view.timeline?.end);
  [choices, known.text] = [choices + 1, ""];
  changed();
  return refresh();
}

async function refresh() {
  if (isAsking) return;
  isAsking = true;
  try {
    for (let asked = NaN; asked !== choices;) {
      asked = choices;
      const { source, agent, seek, filter, showsHeat: heat, tree, isShown } = debug;
      const view = await request("debug/view", {
        source,
        agent,
        seek,
        filter,
        heat,
        tree: tree?.id,
        isHidden: !isShown,
      });
      // While scrubbing, a frame that is a moment late is better than none.
      if (asked === choices || (source === debug.source && agent === debug.agent)) absorb(view, asked === choices);
    }
  } finally {
    isAsking = false;
  }
}

/**
 * @param {DebugView} view
 * @param {boolean} isCurrent
 */
function absorb(view, isCurrent) {
  const text = JSON.stringify(view);
  if (text === known.text) return;
  [known.text, debug.view] = [text, view];
  if (view.tree) {
    const isSameTree = view.tree.nodes.length === debug.tree?.nodes.length && view.tree.name === debug.tree.name;
    Object.assign(debug, { tree: view.tree, cards: compiledCards(view.tree.nodes) });
    if (!isSameTree) debug.selection = undefined;
  }
  if (isCurrent && debug.seek && view.frame) debug.seek = { number: view.frame.number };
  const all = (/** @type {"actions" | "sensors"} */ group) =>
    Object.assign({}, ...view.catalogs.map((it) => it[group]));
  state.liveCatalog = { actions: all("actions"), sensors: all("sensors") };
  hearNotice(view);
  followEvents(view);
  changed();
}

/** @param {DebugView} view */
function hearNotice({ notice }) {
  const [number, answer] = notice ?? [0];
  // One from before the page was loaded is no news.
  if (answer && number > known.notice) {
    debug.refusal = answer.failed ? answer.text : "";
    if (!answer.failed) toast(answer.text);
  }
  known.notice = number;
}

/**
 * Turns to a game that has just connected, and to an agent that has just reached a breakpoint.
 * @param {DebugView} view
 */
function followEvents({ sources, templates }) {
  const newest = sources.findLast(({ state }) => state === "linked") ?? sources.at(-1);
  const isNews = newest && newest.id > known.source && currentSource()?.state === "lost";
  known.source = Math.max(known.source, newest?.id ?? 0);
  if (newest && (isNews || !currentSource())) return void choose({ source: newest.id });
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
 * @param {{ do: string } & Record<string, unknown>} what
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

/** The game's refusal stays in sight, in every mode, until it is dismissed or the game takes a later save. */
export function gameBanner() {
  if (!debug.refusal) return undefined;
  const [headline, ...detail] = debug.refusal.split("\n");
  return h(
    "div.banner.error.refusal",
    { role: "alert" },
    icon("error"),
    h("span", {}, headline, detail.length > 0 && h("pre", {}, detail.join("\n"))),
    iconButton("close", "Dismiss", () => choose({ refusal: "" })),
  );
}
