// The heat view: what all agents of the shown tree have done.

/** @import { Mark } from "../canvas/cards.js" */
/** @import { Heat } from "./protocol.js" */
import { inTurn } from "../store.js";
import { h } from "../ui/dom.js";
import { titleOf } from "./breakpoints.js";
import { choose, debug, order } from "./session.js";

const RESTARTING = "Restarts on nearly every tick";

/** @type {(heat: Heat, node: number) => boolean} A few quick restarts are chance; most of many are a fault. */
const keepsRestarting = ({ entries, restarts }, node) => restarts[node] >= 20 && restarts[node] >= entries[node] * 0.75;

/** @param {number} nanoseconds */
function showDuration(nanoseconds) {
  if (nanoseconds < 100) return "under 0.1 µs";
  const [amount, unit] = nanoseconds < 1e6 ? [nanoseconds / 1e3, "µs"] : [nanoseconds / 1e6, "ms"];
  return `${Number(amount.toPrecision(2))} ${unit}`;
}

/** @type {(count: number) => string} */
const showRuns = (count) =>
  count === 0 ? "never ran" : count === 1 ? "ran once" : `ran ${count.toLocaleString("en")} times`;

/**
 * @param {Heat} heat
 * @returns {Map<number, Mark>}
 */
export function heatMarks(heat) {
  const { entries, laps, nanoseconds } = heat;
  // A guard that is tried on every tick would leave all else cold on a linear scale.
  const hottest = Math.log1p(entries.reduce((most, count) => Math.max(most, count), 1));
  /** @type {(count: number, node: number) => [number, Mark]} */
  const mark = (count, node) => [
    node,
    {
      heat: Math.log1p(count) / hottest,
      reason: showRuns(count),
      badge: laps[node] > 0 ? showDuration(nanoseconds[node] / laps[node]) : undefined,
      ...(keepsRestarting(heat, node) && { severity: "warning", message: RESTARTING }),
    },
  ];
  return new Map(entries.map(mark));
}

/**
 * @param {number} node
 * @param {string} [note]
 */
function nodeRow(node, note) {
  const props = { key: node, title: debug.tree?.nodes[node].place, onclick: () => choose({ selection: node }) };
  return h("button.setting", props, h("span.grow", {}, titleOf(node)), h("span.muted", {}, note));
}

/** @param {Heat} heat */
function timeRows({ laps, nanoseconds }) {
  /** @type {Map<string, { laps: number, time: number }>} */
  const actions = new Map();
  debug.tree?.nodes.forEach(({ kind, text }, node) => {
    const sum = actions.get(text) ?? { laps: 0, time: 0 };
    if (kind === "Action" && laps[node])
      actions.set(text, { laps: sum.laps + laps[node], time: sum.time + nanoseconds[node] });
  });
  const total = Math.max(
    1,
    [...actions.values()].reduce((sum, { time }) => sum + time, 0),
  );
  const sorted = [...actions].sort(([, a], [, b]) => b.time - a.time);
  return sorted.map(([name, { laps, time }]) => {
    const share = `${Math.round((time / total) * 100)}%`;
    const props = { key: name, style: { "--share": share }, title: `From ${laps} timed calls` };
    const figures = [h("span.muted", {}, `${showDuration(time / laps)} a call`), h("span.percent.mono", {}, share)];
    return h("div.setting.share", props, h("span.grow", {}, name), figures);
  });
}

/** @param {Heat} heat */
export function heatPanel(heat) {
  const nodes = debug.tree?.nodes ?? [];
  const all = [...nodes.keys()];
  const restarting = all.filter((node) => keepsRestarting(heat, node));
  const isTopOfUnused = (/** @type {number} */ node) =>
    heat.entries[node] === 0 && heat.entries[nodes[node].parent ?? -1] !== 0;
  const unused = all.filter(isTopOfUnused).slice(0, 100);
  const times = timeRows(heat);
  /** @type {(title: string, content: import("../ui/dom.js").Content) => import("../ui/dom.js").View} */
  const group = (title, content) =>
    h("section.group", { key: title, "aria-label": title }, h("h3", {}, title), content);
  const clear = () => inTurn(() => order({ do: "clearHeat", tree: debug.tree?.id ?? NaN }));
  const advice = "Often a higher branch starts an action that fails at once. Give that branch a Condition.";
  return [
    h(
      "div.group",
      {},
      h(
        "div.setting",
        {},
        h("span.grow.muted", {}, `All ${debug.tree?.name} agents`),
        h("button.button", { onclick: clear }, "Count afresh"),
      ),
    ),
    restarting.length > 0 &&
      group(RESTARTING, [
        restarting.map((node) => nodeRow(node, `${heat.restarts[node]} times`)),
        h("p.hint", {}, advice),
      ]),
    group("Time in Lua", times.length > 0 ? times : h("p.hint", {}, "No action has been timed yet.")),
    group(
      "Never ran",
      unused.length > 0 ? unused.map((node) => nodeRow(node)) : h("p.hint", {}, "Every node has run."),
    ),
  ];
}
