// Breakpoints on the tree that is shown.

/** @import { Command } from "../shell/keys.js" */
/** @import { BreakpointView } from "./protocol.js" */
import { Unreachable } from "../api.js";
import { changed, inTurn } from "../store.js";
import { liveField } from "../ui/completion.js";
import { h, inputOf, isComposing, prose } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { choose, currentSource, debug, nameOf, order } from "./session.js";

/** @typedef {{ expression: string, agent: number | null, problem: string | null }} Form */

/**
 * By node of `formsTree`: what has been entered and the program does not have, because the breakpoint is not set yet,
 * or the field has not been left, or the expression was refused.
 * @type {Map<number, Form>}
 */
const forms = new Map();
let formsTree = "";

/** @type {(node: number | undefined) => BreakpointView | undefined} */
export const breakpointAt = (node) => debug.view.breakpoints.find((it) => it.node === node);

/** @param {number} node */
export function titleOf(node) {
  const { kind, text, label } = debug.tree?.nodes[node] ?? {};
  return label ?? (kind === "Action" ? text : `${kind} ${text}`) ?? "";
}

/** @type {(node: number) => Form} */
function formOf(node) {
  const tree = `${debug.source} ${debug.tree?.id}`;
  if (tree !== formsTree) forms.clear();
  formsTree = tree;
  return forms.get(node) ?? breakpointAt(node) ?? { expression: "", agent: null, problem: null };
}

/**
 * Sets a breakpoint as its form has it. A refused expression stays in the form, to be mended.
 * @param {number} node
 */
async function arm(node) {
  const form = formOf(node);
  const { expression, agent } = form;
  try {
    await order({ do: "break", tree: debug.tree?.id ?? NaN, node, expression, agent });
    if (forms.get(node) === form) forms.delete(node);
  } catch (error) {
    if (error instanceof Unreachable || !(error instanceof Error)) throw error;
    forms.set(node, { ...formOf(node), problem: error.message });
  }
  changed();
}

/** @param {number} node */
function remove(node) {
  forms.delete(node);
  return order({ do: "break", tree: debug.tree?.id ?? NaN, node, expression: null, agent: null });
}

/** @type {Command} */
export const toggleBreakpoint = {
  title: "Set or remove a breakpoint",
  keys: ["B", "F9"],
  isPossible: () => debug.selection !== undefined && currentSource()?.state !== "file",
  run: () => (breakpointAt(debug.selection) ? remove : arm)(debug.selection ?? NaN),
};

/**
 * The expression and the agent that a breakpoint is limited to. They can be given before it is set.
 * @param {number} node
 */
function limits(node) {
  const { expression, agent, problem } = formOf(node);
  const edit = (/** @type {Partial<Form>} */ change) => forms.set(node, { ...formOf(node), ...change });
  const apply = () => inTurn(async () => breakpointAt(node) && forms.has(node) && (await arm(node)));
  const suggest = () =>
    debug.tree?.variables.filter(({ home }) => home !== "temporary").map(({ name, type }) => ({ name, note: type })) ??
    [];
  const completion = liveField((text) => edit({ expression: text }), { suggest, completes: "word" });
  const field = {
    ...completion,
    "data-live": undefined,
    "data-severity": problem && "error",
    "aria-label": `Break at ${titleOf(node)} only if`,
    placeholder: "Only if, such as hp < 30",
    value: expression,
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      completion.onkeydown(event);
      if (event.key === "Enter" && !event.defaultPrevented && !isComposing(event)) void inTurn(() => arm(node));
    },
    onfocusout: apply,
  };
  /** @param {Event} event */
  const onchange = (event) => (edit({ agent: inputOf(event).checked ? (debug.agent ?? null) : null }), apply());
  const who = agent !== null && agent !== debug.agent ? "another agent" : debug.view.agent && nameOf(debug.view.agent);
  return [
    h("input.mono", field),
    problem && h("p.problem.error", { role: "alert" }, prose(problem)),
    h("label.check", {}, h("input", { type: "checkbox", checked: agent !== null, onchange }), `Only for ${who}`),
  ];
}

/** @param {number} node */
function entry(node) {
  const title = titleOf(node);
  const caption = breakpointAt(node)
    ? [
        h("button.grow.stop", { onclick: () => choose({ selection: node }) }, title),
        iconButton("close", `Remove the breakpoint at ${title}`, () => inTurn(() => remove(node))),
      ]
    : h("button.button.grow", { onclick: () => inTurn(() => arm(node)) }, `Break at ${title}`);
  return h("div.field", { key: node }, h("div.caption", {}, caption), limits(node));
}

export function breakpointList() {
  if (currentSource()?.state === "file") return undefined;
  const nodes = new Set([...debug.view.breakpoints.map(({ node }) => node), debug.selection ?? []].flat());
  return h(
    "section.group",
    { key: "breakpoints", "aria-label": "Breakpoints" },
    h("h3", {}, "Breakpoints"),
    [...nodes].sort((a, b) => a - b).map(entry),
    nodes.size === 0 && h("p.hint", {}, "Double-click a node to hold the game when it starts."),
  );
}
