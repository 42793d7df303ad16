// The mode that shows a running game, or a recording of one.

/** @import { Mode } from "../shell/modes.js" */
import { reportMarks } from "../canvas/cards.js";
import { open } from "../location.js";
import { templatesOf, valueOf } from "../model.js";
import { perform } from "../shell/keys.js";
import { modes, switchTo } from "../shell/modes.js";
import { inTurn, state } from "../store.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openMenu } from "../ui/popups.js";
import { agentList, pickRecording } from "./agents.js";
import { breakpointAt, breakpointList, titleOf, toggleBreakpoint } from "./breakpoints.js";
import { heatMarks, heatPanel } from "./heat.js";
import { choose, currentSource, debug, nameOf, openRecording, showTime } from "./session.js";
import { changeList, timeCommands, transport } from "./timeline.js";
import { blackboard, explanation } from "./values.js";

/** The template of the shown tree, if it is in the folder being edited. */
function template() {
  const all = [...state.files.values()].flatMap(templatesOf);
  return all.find((item) => valueOf(item, "name") === debug.tree?.name);
}

const editTree = {
  title: "Edit this tree",
  keys: ["E"],
  isPossible: () => Boolean(template()),
  run() {
    const item = template();
    if (item) open(item.file, item);
    switchTo(modes[0]);
  },
};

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
  const edit = template() && h("button.away", { onclick: () => perform(editTree) }, "Edit tree", icon("jump"));
  const content = debug.showsHeat ? heat && heatPanel(heat) : [explanation(), blackboard(), breakpointList()];
  return [
    h("div.tabs", { role: "tablist" }, tab("Agent", false), tab("Heat", true), edit),
    h("div.scroll", { key: "debug", role: "tabpanel" }, content),
  ];
}

function welcome() {
  return h(
    "div.empty",
    {},
    h("h1", {}, "No game is connected"),
    h("p.muted", {}, "Add this line to the game and run it. Its agents will appear here."),
    h("pre", {}, `bt.connect({ port = ${location.port} })`),
    h("button.button", { onclick: pickRecording }, icon("file"), "Open a recording"),
  );
}

/** @returns {[tone: string, words: string]} */
function situation() {
  const [source, { agent, frame, timeline }] = [currentSource(), debug.view];
  const ago = frame && timeline && showTime(timeline.end - frame.time);
  if (debug.seek && frame?.number !== timeline?.latest) {
    return ["past", source?.state === "linked" ? `${ago} ago` : `${ago} before the end`];
  }
  if (source?.state !== "linked")
    return ["past", source?.state === "file" ? "End of the recording" : "The game has disconnected"];
  const [hitter, node] = source.hold?.hit ?? [];
  if (source.hold) return ["error", hitter === agent?.id && node !== undefined ? `Held at ${titleOf(node)}` : "Held"];
  return agent?.gone ? ["past", "Destroyed"] : debug.seek ? ["past", "Rewound"] : ["success", "Live"];
}

function over() {
  const { sources, agent, frame } = debug.view;
  if (sources.length === 0) return welcome();
  const [tone, words] = situation();
  const reason = !debug.showsHeat && frame?.report.nodes.find(({ node }) => node === debug.selection)?.reason;
  return [
    h(
      "div.situation.floating",
      { class: tone, role: "status" },
      agent && h("b", {}, nameOf(agent)),
      h("span", {}, words),
    ),
    reason && h("div.explanation.floating", {}, reason),
  ];
}

/** @param {DragEvent} event */
function takeDropped(event) {
  event.preventDefault();
  for (const file of event.type === "drop" ? (event.dataTransfer?.files ?? []) : [])
    void inTurn(() => openRecording(file));
}

/** @param {boolean} isShown */
function show(isShown) {
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    if (isShown) addEventListener(type, takeDropped);
    else removeEventListener(type, takeDropped);
  }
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
    selection: debug.selection,
    select: (selection) => choose({ selection }),
    activate: () => perform(toggleBreakpoint),
    showMenu,
  }),
  left: () => [agentList(), changeList()],
  right,
  bottom: transport,
  over,
  commands: [...Object.values(timeCommands), toggleBreakpoint, switchHeat, editTree],
  enter: () => show(true),
  leave: () => show(false),
};
