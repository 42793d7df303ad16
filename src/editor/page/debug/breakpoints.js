// Breakpoints on the tree that is shown.

/** @import { Command } from "../shell/keys.js" */
/** @import { Breakpoint } from "./types.js" */
import { perform } from "../shell/keys.js";
import { changed, inTurn } from "../store.js";
import { liveField } from "../ui/completion.js";
import { h, inputOf, prose } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { choose, currentSource, debug, nameOf, order } from "./session.js";

/** @type {{ node: number, text: string, problem: string } | undefined} An expression that was refused, to be mended. */
let refused;

/** @type {(node: number | undefined) => Breakpoint | undefined} */
export const breakpointAt = (node) => debug.view.breakpoints.find((it) => it.node === node);

/** @param {number} node */
export function titleOf(node) {
  const { kind, text, label } = debug.tree?.nodes[node] ?? {};
  return label ?? (kind === "Action" ? text : `${kind} ${text}`) ?? "";
}

/** @param {{ node: number, expression: string | null, agent?: number | null }} breakpoint */
async function put({ node, expression, agent }) {
  await order({ do: "break", tree: debug.tree?.id, node, expression, agent });
  refused = undefined;
  changed();
}

/** @type {Command} */
export const toggleBreakpoint = {
  title: "Set or remove a breakpoint",
  keys: ["B", "F9"],
  isPossible: () => debug.selection !== undefined && currentSource()?.state !== "file",
  run: () => put({ node: debug.selection ?? NaN, expression: breakpointAt(debug.selection) ? null : "" }),
};

/** @param {Breakpoint} breakpoint */
function editor(breakpoint) {
  const { node, expression, agent } = breakpoint;
  const [title, draft] = [titleOf(node), refused?.node === node ? refused : undefined];
  const problem = draft?.problem ?? breakpoint.problem;
  /** @param {Event} event */
  const onchange = (event) => {
    const text = inputOf(event).value;
    void put({ node, expression: text, agent }).catch((error) => {
      refused = { node, text, problem: error.message };
      changed();
    });
  };
  const suggest = () => debug.tree?.variables.map(({ name, type }) => ({ name, note: type })) ?? [];
  const field = {
    ...liveField(() => {}, { suggest, completes: "word" }),
    "data-live": undefined,
    "data-severity": problem && "error",
    "aria-label": `Break at ${title} only if`,
    placeholder: "Only if, such as hp < 30",
    value: draft?.text ?? expression,
    onchange,
  };
  /** @param {Event} event */
  const limit = (event) => {
    const only = inputOf(event).checked ? debug.agent : null;
    return inTurn(() => put({ node, expression, agent: only }));
  };
  const who = agent !== null && agent !== debug.agent ? "another agent" : debug.view.agent && nameOf(debug.view.agent);
  return h(
    "div.field",
    { key: node },
    h(
      "div.caption",
      {},
      h("button.grow.stop", { onclick: () => choose({ selection: node }) }, title),
      iconButton("close", `Remove the breakpoint at ${title}`, () => inTurn(() => put({ node, expression: null }))),
    ),
    h("input.mono", field),
    problem && h("p.problem.error", { role: "alert" }, prose(problem)),
    h("label.check", {}, h("input", { type: "checkbox", checked: agent !== null, onchange: limit }), `Only for ${who}`),
  );
}

export function breakpointList() {
  if (currentSource()?.state === "file") return undefined;
  const { selection, view } = debug;
  const onclick = () => perform(toggleBreakpoint);
  const canAdd = selection !== undefined && !breakpointAt(selection);
  return h(
    "section.group",
    { key: "breakpoints", "aria-label": "Breakpoints" },
    h("h3", {}, "Breakpoints"),
    view.breakpoints.toSorted((a, b) => a.node - b.node).map(editor),
    canAdd && h("button.button", { onclick }, h("span.grow.stop", {}, `Break at ${titleOf(selection)}`)),
    !canAdd && view.breakpoints.length === 0 && h("p.hint", {}, "Double-click a node to hold the game when it starts."),
  );
}
