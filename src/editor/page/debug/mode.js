// The mode that shows a running game, or a recording of one.

/** @import { Mode } from "../shell/modes.js" */
import { canvas } from "../canvas/canvas.js";
import { reportMarks } from "../canvas/cards.js";
import { goTo } from "../location.js";
import { isSet, templatesOf, treeOf, valueOf } from "../model.js";
import { perform } from "../shell/keys.js";
import { modes, switchTo } from "../shell/modes.js";
import { changed, events, inTurn, state } from "../store.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openMenu } from "../ui/popups.js";
import { agentList } from "./agents.js";
import { breakpointAt, breakpointList, toggleBreakpoint } from "./breakpoints.js";
import { heatMarks, heatPanel } from "./heat.js";
import { choose, currentSource, debug, openRecording } from "./session.js";
import { overCanvas } from "./situation.js";
import { changeList, timeCommands, transport } from "./timeline.js";
import { blackboard, explanation } from "./values.js";

/** @param {string | undefined} name */
function templateNamed(name) {
  return [...state.files.values()].flatMap(templatesOf).find((item) => valueOf(item, "name") === name);
}

/**
 * The element that a node of the shown tree comes from, as far as the files still agree with that tree.
 * @param {number} node
 * @returns {import("../types.js").Item | undefined}
 */
function elementOf(node) {
  const nodes = debug.tree?.nodes ?? [];
  const { parent } = nodes[node];
  const above = parent === null ? undefined : nodes[parent];
  const isRoot = !above || above.kind === "SubTree";
  const holder = isRoot ? treeOf(templateNamed(above?.text ?? debug.tree?.name)) : elementOf(parent ?? 0);
  const position = nodes.slice(0, node).filter((other) => other.parent === parent).length;
  return holder?.children.filter((child) => !isSet(child, "disabled"))[position];
}

const editTree = {
  title: "Edit this tree",
  keys: ["E"],
  isPossible: () => Boolean(templateNamed(debug.tree?.name)),
  run() {
    goTo(templateNamed(debug.tree?.name));
    if (debug.selection !== undefined) goTo(elementOf(debug.selection));
    switchTo(modes[0]);
  },
};

/** The template and the frame that the page was last turned to. */
const followed = { template: "", frame: "" };

/** Keeps the open template, and in a large tree the part in sight, in step with what the designer looks at. */
function follow() {
  const [{ frame }, name] = [debug.view, debug.tree?.name ?? ""];
  const isStill = debug.seek || currentSource()?.hold;
  const shown = `${debug.source} ${debug.agent} ${frame && (isStill ? frame.number : "live")}`;
  const running = frame?.report.nodes.findLast(({ status }) => status === "running");
  if (shown !== followed.frame && running && !debug.showsHeat) canvas.reveal(running.node);
  const isOther = name !== followed.template;
  Object.assign(followed, { template: name, frame: shown });
  if (!isOther) return;
  goTo(templateNamed(name));
  changed();
}

const switchHeat = {
  title: "Switch between agent and heat",
  keys: ["H"],
  run: () => choose({ showsHeat: !debug.showsHeat }),
};

function marks() {
  const { frame, heat, breakpoints } = debug.view;
  const marks = debug.showsHeat && heat ? heatMarks(heat) : reportMarks(frame?.report);
  for (const { node } of breakpoints) marks.set(node, { ...marks.get(node), breakpoint: true });
  return marks;
}

/**
 * @param {number | undefined} node
 * @param {MouseEvent} event
 */
function showMenu(node, event) {
  const title = breakpointAt(node) ? "Remove the breakpoint" : "Set a breakpoint";
  const entries = [{ ...toggleBreakpoint, title }, editTree].map((command) => ({
    title: command.title,
    keys: command.keys[0],
    disabled: !command.isPossible?.(),
    run: () => perform(command),
  }));
  openMenu(event, entries);
}

function right() {
  const { agent, frame, heat } = debug.view;
  if (!agent || !frame) return undefined;
  /** @type {(title: string, showsHeat: boolean) => import("../ui/dom.js").View} */
  const tab = (title, showsHeat) =>
    h(
      "button",
      { role: "tab", "aria-selected": debug.showsHeat === showsHeat, onclick: () => choose({ showsHeat }) },
      title,
    );
  const edit =
    editTree.isPossible() && h("button.away", { onclick: () => perform(editTree) }, "Edit tree", icon("jump"));
  const content = debug.showsHeat ? heat && heatPanel(heat) : [explanation(), blackboard(), breakpointList()];
  return [
    h("div.tabs", { role: "tablist" }, tab("Agent", false), tab("Heat", true), edit),
    h("div.scroll", { key: "debug", role: "tabpanel" }, content),
  ];
}

/** @param {DragEvent} event */
function takeDropped(event) {
  event.preventDefault();
  for (const file of event.type === "drop" ? (event.dataTransfer?.files ?? []) : [])
    void inTurn(() => openRecording(file));
}

/**
 * A button that was clicked would keep the focus, and take Space for itself. One that was reached by keys keeps it.
 * @param {MouseEvent} event
 */
function focusCanvas({ detail }) {
  const focused = document.activeElement;
  if (detail > 0 && focused?.matches("button") && !focused.closest("dialog, [role=menu]")) canvas.element.focus();
}

/** @param {boolean} isShown */
function show(isShown) {
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    if (isShown) addEventListener(type, takeDropped);
    else removeEventListener(type, takeDropped);
  }
  if (isShown) addEventListener("click", focusCanvas);
  else removeEventListener("click", focusCanvas);
  events[isShown ? "addEventListener" : "removeEventListener"]("change", follow);
  debug.isShown = isShown;
  queueMicrotask(() => choose({}));
}

const NO_CARDS = /** @type {import("../canvas/cards.js").Card[]} */ ([]);

/** @type {Mode} */
export const debugMode = {
  title: "Debug",
  badge() {
    const linked = debug.view.sources.filter((source) => source.state === "linked");
    return linked.length > 0 && h("span.lamp", { class: linked.some(({ hold }) => hold) ? "error" : "success" });
  },
  scene: () => ({
    name: debug.view.frame ? `debug ${debug.tree?.name}` : "",
    roots: debug.view.frame ? debug.cards : NO_CARDS,
    marks: marks(),
    hasReasons: true,
    leastScale: 0.6,
    selection: debug.selection,
    select: (selection) => choose({ selection }),
    activate: () => perform(toggleBreakpoint),
    showMenu,
  }),
  left: () => [agentList(), changeList()],
  right,
  bottom: transport,
  over: overCanvas,
  commands: [...Object.values(timeCommands), toggleBreakpoint, switchHeat, editTree],
  enter: () => show(true),
  leave: () => show(false),
};
