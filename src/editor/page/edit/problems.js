// The open file's problems, and the errors elsewhere that keep its tree from loading, under the canvas.

/** @import { Problem } from "../protocol.js" */
import { goTo, here, open, updateScope } from "../location.js";
import { closest, isNode, pathsOf, scopeOf } from "../model.js";
import { changed, inTurnForField, state } from "../store.js";
import { focusField, h, prose } from "../ui/dom.js";
import { isTextField } from "../ui/focus.js";
import { icon } from "../ui/icons.js";
import { editField, firstMissing, panel } from "./changes.js";
import { expanded } from "./declarations.js";
import { fixButtons } from "./fields.js";
import { showScriptLine } from "./script.js";

const MOST_LISTED = 100;

/** @type {[string, typeof panel.tab][]} The tab on which an element, and all in it, is edited. */
const TAB_OF = [
  ["BlackBoard", "blackboard"],
  ["Script", "blackboard"],
  ["Event", "events"],
  ["Function", "functions"],
];

let isOpen = false;

/** @param {Problem} problem */
async function show({ file, line, element, attribute, marked }) {
  if (!state.files.has(file)) return showScriptLine(file, line, marked);
  const item = state.items.get(element ?? -1);
  if (file !== here.file) open(file);
  here.node = undefined;
  goTo(item);
  panel.tab = TAB_OF.find(([name]) => closest(item, name))?.[1] ?? "node";
  changed();
  // Which fields and rows there are depends on the scope.
  await updateScope();
  if (isNode(item)) {
    editField(attribute ?? firstMissing(item));
    const field = document.activeElement;
    const isSame = marked && isTextField(field) && field.value === marked.join("");
    return isSame && field.setSelectionRange(marked[0].length, marked[0].length + marked[1].length);
  }
  const row = `#right [data-id="${element}"]`;
  const field = `${row} [name="${CSS.escape(attribute ?? "")}" i]`;
  if (item && attribute && !document.querySelector(field)) expanded.add(item.id);
  changed();
  [field, `${row} input`].some(focusField);
}

/** The problems of the open file, then the errors of the files that the open template is loaded with. */
function relevantProblems() {
  const { members, boards, declaring } = scopeOf(here.template);
  const needed = new Set([
    ...(state.files.get(here.file)?.sees ?? []),
    ...declaring,
    ...[...members, ...boards].map((it) => it.file),
  ]);
  const [ownPaths, files] = [pathsOf(state.files.get(here.file)), [...state.files.values()]];
  const unneeded = new Set(files.flatMap(pathsOf));
  for (const file of files.filter(({ path }) => needed.has(path)))
    for (const path of pathsOf(file)) if (path !== file.scenarios) unneeded.delete(path);
  const own = state.problems.filter(({ file }) => ownPaths.includes(file));
  // A problem that belongs to no tree file is a catalog's.
  const others = state.problems.filter(({ file }) => !ownPaths.includes(file) && !unneeded.has(file));
  const errors = [...own, ...others].filter(({ severity }) => severity === "error");
  return [...errors, ...own.filter(({ severity }) => severity === "warning")];
}

/** @param {Problem} problem */
function row(problem) {
  return h(
    "div.listed",
    { class: problem.severity },
    h(
      "button.line",
      { onclick: () => inTurnForField(() => show(problem)) },
      icon(problem.severity),
      h("span.message", {}, prose(problem.message)),
      h("span.muted", {}, `${problem.file === here.file ? "" : `${problem.file}, `}line ${problem.line}`),
    ),
    fixButtons(problem),
  );
}

/** Closed, it keeps one line's height, so that the canvas stays still while one types. */
export function problemList() {
  if (!state.files.get(here.file)?.root) return undefined;
  const problems = relevantProblems();
  const toggle = () => {
    isOpen = !isOpen;
    changed();
  };
  const count = problems.length === 1 ? "1 problem" : `${problems.length} problems`;
  const isKnown = state.isChecked && (!here.template || state.scope?.template === here.template.id);
  const clean = h("div.listed.clean", {}, h("div.line", {}, isKnown ? [icon("Check"), "No problems"] : "Checking…"));
  return h(
    "section.problems",
    { key: "problems", "aria-label": "Problems", class: isOpen && "open" },
    h("div.scroll", {}, problems.length > 0 ? problems.slice(0, isOpen ? MOST_LISTED : 1).map(row) : clean),
    problems.length > 0 &&
      h("button.more", { onclick: toggle, "aria-expanded": isOpen }, count, icon(isOpen ? "down" : "up")),
  );
}
