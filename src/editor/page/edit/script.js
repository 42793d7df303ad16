// A script's text, over the canvas, with its problems on their lines.

/** @import { Edit } from "../protocol.js" */
/** @import { Item } from "../types.js" */
import { here, open } from "../location.js";
import { childrenNamed, closest } from "../model.js";
import { addCommands, addOverlay } from "../shell/features.js";
import { changed, inTurn, send, state } from "../store.js";
import { byId, h, inputOf, isComposing, prose } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { editHere, panel } from "./changes.js";

/** Typing that pauses for this long becomes another step to undo. */
const PAUSE_MILLISECONDS = 1500;

/** @type {number | undefined} The `Script` element that is shown. */
let shown;

/** @type {Extract<Edit, { do: "writeScript" }>[]} Those without an answer yet, oldest first. */
const unanswered = [];
const burst = { name: 0, end: 0 };

/** @type {(script: Item) => string} */
export const scriptPath = (script) => state.files.get(script.file)?.scripts[script.id] ?? "";

/** @type {(script: Item) => string} */
const textOf = (script) =>
  unanswered.findLast(({ id }) => id === script.id)?.text ?? state.texts.get(scriptPath(script))?.text ?? "";

/**
 * @param {Item} script
 * @param {number} [line] From 1. The caret goes there, and `marked` says what to select on it.
 * @param {string[] | null} [marked]
 */
export function showScript(script, line = 1, marked) {
  open(script.file, closest(script, "BehaviorTemplate"));
  [shown, here.node, panel.tab] = [script.id, undefined, "blackboard"];
  changed();
  const field = document.querySelector(".script-view textarea");
  if (!(field instanceof HTMLTextAreaElement)) return;
  const above = field.value.split("\n").slice(0, line - 1);
  const start = above.reduce((sum, text) => sum + text.length + 1, marked?.[0].length ?? 0);
  field.setSelectionRange(start, start + (marked?.[1].length ?? 0));
  field.focus({ preventScroll: true });
  document.querySelector(`.script-view .text > :nth-child(${line})`)?.scrollIntoView({ block: "center" });
}

/**
 * Does nothing if the path is no script's.
 * @param {string} path
 * @param {number} line
 * @param {string[] | null} [marked]
 */
export function showScriptLine(path, line, marked) {
  const ids = [...state.files.values()].flatMap((file) => Object.keys(file.scripts).map(Number));
  const scripts = ids.flatMap((id) => state.items.get(id) ?? []).filter((script) => scriptPath(script) === path);
  if (scripts.length > 0) showScript(scripts.find(({ file }) => file === here.file) ?? scripts[0], line, marked);
}

/**
 * Gives a template a script if it has none, or its script a file, and shows that.
 * @param {Item} template
 */
export async function openScriptOf(template) {
  const [existing] = childrenNamed(state.items.get(template.id), "Script");
  const isThere = existing && state.texts.has(scriptPath(existing));
  const script = isThere ? existing : await editHere({ do: "makeScript", id: template.id });
  if (script) showScript(script);
}

function close() {
  shown = undefined;
  changed();
  byId("canvas").focus();
}

/**
 * @param {Item} script
 * @param {string} text
 */
function write(script, text) {
  if (Date.now() > burst.end) burst.name = Date.now() * 1000;
  burst.end = Date.now() + PAUSE_MILLISECONDS;
  const waiting = unanswered.length > 1 ? unanswered.at(-1) : undefined;
  if (waiting?.id === script.id) {
    waiting.text = text;
  } else {
    unanswered.push({ do: "writeScript", id: script.id, text, was: textOf(script), typing: burst.name });
    void inTurn(() => send("edit", unanswered[0]).finally(() => (unanswered.shift(), changed())));
  }
  changed();
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const { value, selectionStart } = inputOf(event);
  const line = value
    .slice(0, selectionStart ?? 0)
    .split("\n")
    .at(-1);
  const typed = { Tab: "  ", Enter: `\n${/^[ \t]*/.exec(line ?? "")?.[0]}` }[event.key];
  if (isComposing(event) || event.shiftKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") close();
  else if (typed) document.execCommand("insertText", false, typed);
  else return;
  event.preventDefault();
}

/**
 * It lies under the field, gives that its size, and has the numbers, the marks and the messages.
 * @param {Item} script
 */
function lines(script) {
  const problems = state.problems.filter(({ file }) => file === scriptPath(script));
  return textOf(script)
    .split("\n")
    .map((text, index) => {
      const { marked, severity, message } = problems.find(({ line }) => line === index + 1) ?? {};
      const isCurrent = marked?.join("") === text;
      const content = marked && isCurrent ? [marked[0], h("mark", {}, marked[1]), marked[2]] : text;
      return h("div", { "data-severity": severity }, content, message && h("span.message", {}, prose(message)));
    });
}

function scriptView() {
  const script = state.items.get(shown ?? -1);
  if (script?.file !== here.file || closest(script, "BehaviorTemplate") !== here.template || here.node)
    shown = undefined;
  if (!script || shown === undefined) return undefined;
  const path = scriptPath(script);
  const { error, dirty } = state.texts.get(path) ?? {};
  const oninput = (/** @type {InputEvent} */ event) => event.isComposing || write(script, inputOf(event).value);
  const field = {
    ...{ key: path, value: textOf(script), "aria-label": path, wrap: "off", spellcheck: "false" },
    ...{ "data-bound": "", "data-live": "", oninput, oncompositionend: oninput, onkeydown },
  };
  const sheet = h("div.sheet", {}, h("div.text", { "aria-hidden": true }, lines(script)), h("textarea", field));
  const heading = [icon("script"), h("b", {}, path), dirty && h("span.unsaved", { title: "Unsaved edits" })];
  return h(
    "section.script-view",
    { "aria-label": "Script" },
    h("header", {}, heading, h("span.grow"), iconButton("close", "Back to the tree", close)),
    error ? h("p.problem.error", {}, `It is left alone: ${error}.`) : h("div.page", {}, sheet),
  );
}

addOverlay("Edit", scriptView);
addCommands("Edit", {
  title: "Edit the script, or make one",
  keys: [],
  opensField: true,
  isPossible: () => here.template !== undefined,
  run: () => here.template && openScriptOf(here.template),
});
