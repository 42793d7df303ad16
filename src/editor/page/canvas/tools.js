// Getting around the canvas in any mode: arrow keys, search, zoom.

/** @import { Card } from "./cards.js" */
/** @import { Command } from "../shell/keys.js" */
import { changed } from "../store.js";
import { liveField } from "../ui/completion.js";
import { focusField, h, isComposing } from "../ui/dom.js";
import { keepsFocus } from "../ui/focus.js";
import { icon, iconButton } from "../ui/icons.js";
import { openMenu } from "../ui/popups.js";
import { canvas } from "./canvas.js";
import { DEPTHS } from "./folds.js";

const ZOOM_STEP = 1.25;

/** @type {string | undefined} Nothing while the search is closed. */
let query;

/** @param {"parent" | "child" | 1 | -1} direction */
function move(direction) {
  const { boxes } = canvas.layout;
  const from = boxes.get(canvas.scene.selection ?? NaN);
  const all = [...boxes.values()].filter((box) => box.card.family !== "slot");
  if (from?.hidden && direction === "child") return canvas.toggle(from.card.key);
  let to = from ? from.parent : all[0];
  if (from && direction === "child") to = all.find((box) => box.parent === from);
  if (from && typeof direction === "number") {
    const column = all.filter((box) => box.column === from.column);
    to = column[column.indexOf(from) + direction];
  }
  if (to) canvas.scene.select?.(to.card.key);
}

/** The keys of the cards that the search finds, collapsed ones too. */
function search() {
  const wanted = query?.trim().toLowerCase();
  /** @type {(card: Card) => number[]} */
  const within = (card) => {
    const text =
      `${card.kind} ${card.word} ${card.code} ${card.detail} ${card.remark ?? ""} ${card.id ?? ""}`.toLowerCase();
    const isFound = card.family !== "slot" && text.includes(wanted ?? "");
    return [...(isFound ? [card.key] : []), ...card.children.flatMap(within)];
  };
  return wanted ? canvas.scene.roots.flatMap(within) : [];
}

/** @param {number} step */
function showMatch(step) {
  const keys = search();
  const current = keys.indexOf(canvas.scene.selection ?? NaN);
  const key = keys.at(current < 0 ? Math.min(step, 0) : (current + step) % keys.length);
  if (key !== undefined) canvas.zoomTo(key);
  if (key !== undefined) canvas.scene.select?.(key);
  changed();
}

/** @param {string | undefined} text */
function setQuery(text) {
  query = text;
  showMatch(0);
  if (text === undefined) canvas.element.focus();
}

function openSearch() {
  setQuery(query ?? "");
  focusField(".search input");
}

/** @param {number[]} keys */
function searchBox(keys) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (isComposing(event) || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Enter") showMatch(event.shiftKey ? -1 : 1);
    else setQuery(undefined);
  };
  const place = keys.indexOf(canvas.scene.selection ?? NaN) + 1;
  const field = { ...liveField(setQuery), onkeydown, value: query, placeholder: "Find a node", "data-live": undefined };
  return h(
    "div.search.floating",
    {},
    icon("search"),
    h("input", { ...field, "aria-label": "Find a node" }),
    h("span.muted", {}, query && (keys.length === 0 ? "None" : `${place || "–"} of ${keys.length}`)),
    iconButton("up", "Previous match", () => showMatch(-1)),
    iconButton("down", "Next match", () => showMatch(1)),
    iconButton("close", "Close the search", () => setQuery(undefined)),
  );
}

/** The way down to the branch that is shown by itself. */
function focusPath() {
  /** @param {Card} card */
  const step = ({ key, word, code }) => [
    icon("right"),
    h("button", { onclick: () => canvas.focusOn(key), title: `${word} ${code}` }, `${word} ${code}`),
  ];
  const whole = h("button", { onclick: () => canvas.focusOn(undefined) }, "Whole tree");
  const props = { ...keepsFocus, "aria-label": "Path to the branch" };
  return canvas.focusPath.length > 0 && h("nav.path.floating", props, whole, canvas.focusPath.slice(0, -1).map(step));
}

/** @type {Command[]} */
const depthCommands = [
  ...DEPTHS.map((depth) => ({
    title: `Collapse to depth ${depth}`,
    keys: [`${depth}`],
    run: () => canvas.collapseTo(depth),
  })),
  { title: "Expand all", keys: ["0"], run: () => canvas.collapseTo(Infinity) },
];

/** @param {MouseEvent} event */
const showDepths = (event) =>
  openMenu(
    event,
    depthCommands.map(({ title, keys, run }) => ({ title, keys: keys[0], run })),
  );

export function canvasTools() {
  const keys = search();
  if (keys.join() !== [...canvas.found].join()) {
    canvas.found = new Set(keys);
    canvas.draw();
  }
  if (canvas.scene.roots.length === 0) return undefined;
  const buttons = [
    iconButton("search", "Find", openSearch),
    iconButton(canvas.isTall ? "SubTree" : "tall", `Lay out ${canvas.isTall ? "wide" : "tall"}`, () =>
      canvas.rearrange(!canvas.isTall),
    ),
    iconButton("levels", "Collapse to a depth", showDepths),
    iconButton("minus", "Zoom out", () => canvas.viewport.zoom(1 / ZOOM_STEP)),
    iconButton("add", "Zoom in", () => canvas.viewport.zoom(ZOOM_STEP)),
    iconButton("fit", "Fit the tree", () => canvas.fit()),
  ];
  return [focusPath(), query !== undefined && searchBox(keys), h("div.zoom.floating", keepsFocus, buttons)];
}

/** @type {Command[]} */
export const canvasCommands = [
  { title: "Go to the parent", keys: ["ArrowLeft"], isUnlisted: true, run: () => move("parent") },
  { title: "Go to the first child", keys: ["ArrowRight"], isUnlisted: true, run: () => move("child") },
  { title: "Go up", keys: ["ArrowUp"], isUnlisted: true, run: () => move(-1) },
  { title: "Go down", keys: ["ArrowDown"], isUnlisted: true, run: () => move(1) },
  { title: "Collapse or expand", keys: ["C"], run: () => canvas.toggle(canvas.scene.selection ?? NaN) },
  ...depthCommands,
  {
    title: "Focus on this branch",
    keys: ["Z"],
    menu: "view",
    isPossible: () => canvas.scene.selection !== undefined,
    run: () => canvas.focusOn(canvas.scene.selection),
  },
  {
    title: "Show the whole tree",
    keys: ["Shift+Z"],
    menu: "view",
    isPossible: () => canvas.focusPath.length > 0,
    run: () => canvas.focusOn(undefined),
  },
  { title: "Find", keys: ["Mod+F", "/"], opensField: true, run: openSearch },
  { title: "Fit the tree", keys: ["F"], run: () => canvas.fit() },
  { title: "Lay out wide or tall", keys: ["L"], run: () => canvas.rearrange(!canvas.isTall) },
  { title: "Zoom in", keys: ["+", "="], run: () => canvas.viewport.zoom(ZOOM_STEP) },
  { title: "Zoom out", keys: ["-"], run: () => canvas.viewport.zoom(1 / ZOOM_STEP) },
];
