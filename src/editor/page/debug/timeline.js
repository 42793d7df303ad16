// Time: the buttons that hold the game and move through the past, the strip of what ran when, and the list of changes.

/** @import { Command } from "../shell/keys.js" */
/** @import { ChangeView, Seek, Timeline } from "./protocol.js" */
import { perform } from "../shell/keys.js";
import { h } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { showKeys } from "../ui/popups.js";
import { choose, currentChange, currentSource, debug, isLinked, order, revealOnce, showTime } from "./session.js";

/** The seconds that the strip can span. */
const SPANS = [1, 3, 10, 30, 100, 300, 1000, 3000];
let span = 30;

/** The least share of the strip in which a name can be read. */
const LEAST_NAMED = 0.035;

/** @type {Map<string, number>} Hues by the golden angle, in the order first seen, so that neighbours differ. */
const hues = new Map();

/** @param {string} doing */
function hueOf(doing) {
  if (!hues.has(doing)) hues.set(doing, (250 + hues.size * 137.5) % 360);
  return hues.get(doing);
}

/**
 * @param {string} title
 * @param {string} key
 * @param {"before" | "after" | "changeBefore" | "changeAfter"} where
 * @returns {Command}
 */
const move = (title, key, where) => ({
  title,
  keys: [key],
  isPossible: () => Boolean(debug.view.frame),
  run: () => choose({ seek: /** @type {Seek} */ ({ [where]: debug.view.frame?.number }) }),
});

/** @param {"pause" | "step" | "resume"} what */
async function control(what) {
  await order({ do: what });
  await choose({ seek: undefined });
}

/** @type {Record<string, Command>} */
export const timeCommands = {
  hold: {
    title: "Hold the agents, or go on",
    keys: ["Space"],
    isPossible: isLinked,
    run: () => control(currentSource()?.hold ? "resume" : "pause"),
  },
  step: { title: "Step one tick", keys: ["S"], isPossible: isLinked, run: () => control("step") },
  changeBefore: move("Previous change", "[", "changeBefore"),
  before: move("Previous tick", ",", "before"),
  after: move("Next tick", ".", "after"),
  changeAfter: move("Next change", "]", "changeAfter"),
  now: { title: "Back to now", keys: ["End"], run: () => choose({ seek: undefined }) },
};

/**
 * @param {string} name
 * @param {Command} command
 */
function tool(name, command) {
  const title = `${command.title} (${showKeys(command.keys[0])})`;
  return iconButton(name, command.title, () => perform(command), { key: name, title, disabled: !debug.view.frame });
}

/** @param {number} by */
function zoom(by) {
  span = SPANS[SPANS.indexOf(span) + by] ?? span;
  void choose({});
}

function buttons() {
  const { hold, step, changeBefore, before, after, changeAfter, now } = timeCommands;
  const [isHeld, frame] = [Boolean(currentSource()?.hold), debug.view.frame];
  const holding = { key: "hold", class: isHeld && "primary", onclick: () => perform(hold) };
  return h(
    "div.controls",
    {},
    isLinked() && [
      h("button.button", holding, icon(isHeld ? "play" : "WaitUntil"), isHeld ? "Go on" : "Hold"),
      h("button.button", { key: "step", onclick: () => perform(step) }, icon("step"), "Step"),
    ],
    h("span.grow"),
    [tool("first", changeBefore), tool("left", before)],
    h("span.clock.mono", { role: "timer" }, frame && showTime(frame.time)),
    [tool("right", after), tool("last", changeAfter)],
    h("span.grow"),
    iconButton("minus", "Show more time", () => zoom(1), { key: "more" }),
    iconButton("add", "Show less time", () => zoom(-1), { key: "less" }),
    h("button.button", { key: "now", disabled: !debug.seek, onclick: () => perform(now) }, isLinked() ? "Now" : "End"),
  );
}

/** @param {Timeline} timeline */
function windowOf({ start, end }) {
  const at = debug.view.frame?.time ?? end;
  let to = debug.frozenEnd ?? end;
  if (debug.seek && (at > to || at < to - span)) to = debug.frozenEnd = Math.min(end, at + span / 2);
  const from = Math.max(start, to - span);
  return { from, to: Math.max(to, from + 1e-3) };
}

/**
 * @param {PointerEvent} event
 * @param {{ from: number, to: number }} shown
 */
function scrub(event, { from, to }) {
  const strip = /** @type {HTMLElement} */ (event.currentTarget);
  if (event.type === "pointerdown") strip.setPointerCapture(event.pointerId);
  if (!strip.hasPointerCapture(event.pointerId)) return;
  const { left, width } = strip.getBoundingClientRect();
  void choose({ seek: { time: from + Math.max(0, Math.min(1, (event.clientX - left) / width)) * (to - from) } });
}

/** @param {Timeline} timeline */
function strip(timeline) {
  const { changes, end, watched } = timeline;
  const shown = windowOf(timeline);
  const part = (/** @type {number} */ time) => Math.max(0, Math.min(1, (time - shown.from) / (shown.to - shown.from)));
  const percent = (/** @type {number} */ fraction) => `${(fraction * 100).toFixed(2)}%`;
  const blocks = changes.map(({ number, time, doing }, index) => {
    const until = changes[index + 1]?.time ?? end;
    const width = part(until) - part(time);
    const style = { left: percent(part(time)), width: percent(width), "--hue": hueOf(doing) };
    const props = {
      key: number,
      style,
      class: !doing && "idle",
      title: `${doing || "Nothing"}, from ${showTime(time)}`,
    };
    return until >= shown.from && time <= shown.to && h("div.run", props, width > LEAST_NAMED && doing);
  });
  const at = debug.view.frame?.time ?? end;
  const onpointerdown = (/** @type {PointerEvent} */ event) => scrub(event, shown);
  const range = { "aria-valuemin": shown.from, "aria-valuemax": shown.to, "aria-valuenow": at };
  const spans = watched.filter(([from, to]) => to >= shown.from && from <= shown.to);
  const underlines = spans.map(([from, to]) =>
    h("div.watched", { style: { left: percent(part(from)), width: percent(part(to) - part(from)) } }),
  );
  const detail = spans.length > 0 ? "Every tick where underlined" : "Changes of mind only";
  return [
    h(
      "div.strip",
      { role: "slider", "aria-label": "Timeline", ...range, onpointerdown, onpointermove: onpointerdown },
      blocks,
      underlines,
      h("div.cursor", { style: { left: percent(part(at)) } }),
    ),
    h("div.scale", {}, h("span", {}, showTime(shown.from)), h("span", {}, detail), h("span", {}, showTime(shown.to))),
  ];
}

export function transport() {
  const { sources, timeline } = debug.view;
  return sources.length > 0 && h("div.timeline", {}, buttons(), timeline && strip(timeline));
}

/** The newest first. While the pointer is over the list it stands still, so that a row can be clicked. */
export function changeList() {
  const { timeline, frame } = debug.view;
  if (!timeline || !frame) return undefined;
  const isPointedAt = document.querySelector(".changes .scroll:hover") && listed.agent === debug.agent;
  if (!isPointedAt) Object.assign(listed, { agent: debug.agent, changes: timeline.changes });
  const current = currentChange();
  const rows = listed.changes.toReversed().map(({ number, time, doing, why, error }) => {
    const props = {
      key: number,
      title: why,
      class: error ? "error" : !doing && "idle",
      style: { "--hue": hueOf(doing) },
      "aria-current": number === current?.number,
      onclick: () => choose({ seek: { number }, showsHeat: false }),
    };
    const head = h(
      "span.head",
      {},
      h("b.grow", {}, error ? "Error" : doing || "Nothing"),
      h("span.mono.muted", {}, showTime(time)),
    );
    return h("button.change", props, head, h("span.why", {}, why));
  });
  revealOnce("change", debug.seek && current?.number, ".change[aria-current=true]");
  const title = "Changes of mind";
  return h("section.changes", { "aria-label": title }, h("h2", {}, title), h("div.scroll", {}, rows));
}

/** @type {{ agent?: number, changes: ChangeView[] }} */
const listed = { changes: [] };
