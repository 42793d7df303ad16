// What the canvas shows of a node, whether it comes from a file being edited or from a running tree.

/** @import { CompiledNode, Kind, Report, Status } from "../types.js" */
import { kindNamed } from "../model.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { allCards } from "./folds.js";

/** @typedef {import("./layout.js").Card} Card */

/**
 * What is laid over a card.
 * @typedef {object} Mark
 * @property {Status | null} [status]
 * @property {string | null} [reason] Shown if the canvas was asked to leave room for it.
 * @property {string} [brief] Shown on the card in place of `reason`, which then is only its tooltip.
 * @property {number} [heat] From 0, for never, to 1.
 * @property {string} [badge] A few characters at the corner.
 * @property {boolean} [breakpoint]
 * @property {"error" | "warning"} [severity]
 * @property {string} [message] What goes with `severity`.
 * @property {"added" | "moved" | "edited"} [change] How it differs from another version of the tree.
 * @property {string} [note] One more line of its tooltip.
 * @property {boolean} [isAlsoSelected] It is selected together with the scene's `selection`.
 */

/**
 * @param {number} key
 * @param {{ kind: string, text: string, detail: string, label: string | null }} node
 * @param {Card[]} children
 * @returns {Card}
 */
export function makeCard(key, { kind: name, text, detail, label }, children) {
  const kind = kindNamed(name);
  const main = kind?.names[0] ?? name;
  const card = {
    key,
    kind: main,
    family: kind?.family ?? "unknown",
    children,
    stacks: kind !== undefined && kind.children !== "many",
  };
  if (label) return { ...card, word: label, code: "", detail: [main, text, detail].filter(Boolean).join("  ") };
  if (text && (main === "Action" || main === "SubTree")) return { ...card, word: text, code: "", detail };
  return { ...card, word: main === "Condition" && text ? "If" : main, code: text, detail };
}

/**
 * The cards of a compiled tree. Their keys are the nodes' indices.
 * @param {CompiledNode[]} nodes
 */
export function compiledCards(nodes) {
  const cards = nodes.map((node, index) => makeCard(index, node, []));
  nodes.forEach(({ parent }, index) => parent !== null && cards[parent].children.push(cards[index]));
  return cards.slice(0, 1);
}

/**
 * @param {Report | undefined} report
 * @returns {Map<number, Mark>}
 */
export function reportMarks(report) {
  /** @type {(since: number | undefined) => string | undefined} */
  const duration = (since) =>
    report && since !== undefined ? `running for ${+(report.clock - since).toFixed(2)} s` : undefined;
  return new Map(
    report?.nodes.map(({ node, status, reason, brief, since }) => [
      node,
      { status, brief, reason: reason ?? duration(since) },
    ]),
  );
}

/**
 * A collapsed card also shows the problems, the changes and the running action that it hides.
 * @param {Card} card
 * @param {Map<number, Mark> | undefined} marks
 * @returns {Mark}
 */
export function collapsedMark(card, marks) {
  const own = marks?.get(card.key);
  const hidden = allCards(card.children).flatMap((it) => (marks?.has(it.key) ? [{ it, ...marks.get(it.key) }] : []));
  const all = [{ ...own }, ...hidden];
  const worst = all.find(({ severity }) => severity === "error") ?? all.find(({ severity }) => severity);
  const running = hidden.filter(({ it, status }) => status === "running" && it.children.length === 0);
  return {
    ...own,
    severity: worst?.severity,
    message: worst?.message,
    change: own?.change ?? (hidden.some(({ change }) => change) ? "edited" : undefined),
    brief: running.length > 0 ? `in ${running.map(({ it }) => it.word).join(", ")}` : own?.brief,
  };
}

/**
 * @param {import("./layout.js").Box} box
 * @param {{ mark?: Mark, isSelected: boolean, isFound: boolean, hasReasons: boolean, isDistant: boolean }} look
 */
export function drawCard({ card, x, y, width, height, hidden, isDisabled, depth }, { mark = {}, ...look }) {
  const lines = [`${card.word} ${card.code}`, card.detail, card.remark, mark.reason, mark.message, mark.note];
  const props = {
    key: card.key,
    id: `card${card.key}`,
    role: "treeitem",
    class: [card.family, isDisabled && "disabled", look.isFound && "found"].filter(Boolean).join(" "),
    style: { translate: `${x}px ${y}px`, width: `${width}px`, height: `${height}px`, "--heat": mark.heat },
    title: lines.filter(Boolean).join("\n"),
    "aria-label": lines[0]?.trim(),
    "aria-level": depth,
    "aria-selected": look.isSelected || Boolean(mark.isAlsoSelected),
    "aria-expanded": card.children.length > 0 ? hidden === 0 : undefined,
    "data-key": card.key,
    "data-status": mark.status,
    "data-change": mark.change,
    "data-severity": mark.severity,
    "data-heat": mark.heat === undefined ? undefined : mark.heat > 0 ? "some" : "none",
  };
  if (look.isDistant) return h("div.card.distant", props);
  const folds = hidden > 0 || (!card.stacks && card.children.some((child) => child.family !== "slot"));
  return h(
    "div.card",
    props,
    h("span.chip", {}, icon(card.family === "slot" ? "add" : card.kind)),
    h(
      "div.lines",
      {},
      h("div.title", {}, h("b", {}, card.word), card.code && h("span.mono", {}, card.code)),
      card.detail && h("div.detail", {}, card.detail),
      look.hasReasons && h("div.reason", {}, mark.brief ?? mark.reason ?? mark.status),
    ),
    card.remark && h("span.remark", {}, icon("remark")),
    card.hasLink && h("span.link", { title: "Open this subtree" }, icon("jump")),
    folds && h("span.fold", { title: hidden ? "Expand" : "Collapse" }, hidden || icon("minus")),
    mark.change && h("span.difference", {}, mark.change),
    mark.severity && h("span.alert", {}, "!"),
    mark.badge && h("span.badge", {}, mark.badge),
    mark.breakpoint && h("span.breakpoint", { title: "Breakpoint" }),
  );
}
