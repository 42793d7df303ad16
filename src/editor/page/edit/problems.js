// The open file's problems, under the canvas.

/** @import { Problem } from "../types.js" */
import { goTo, here } from "../location.js";
import { closest, isNode } from "../model.js";
import { changed, state } from "../store.js";
import { h, prose } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { editField, panel } from "./changes.js";

const MOST_LISTED = 100;

let isOpen = false;

/** @param {Problem} problem */
function show({ element, attribute }) {
  const item = state.items.get(element ?? -1);
  here.node = undefined;
  goTo(item);
  panel.tab = closest(item, "BlackBoard") || closest(item, "Script") ? "blackboard" : "node";
  changed();
  if (attribute && isNode(item)) editField(attribute.toLowerCase());
}

/** @param {Problem} problem */
function row(problem) {
  return h(
    "div.listed",
    { class: problem.severity },
    h(
      "button.line",
      { onclick: () => show(problem) },
      icon(problem.severity),
      h("span.message", {}, prose(problem.message)),
      h("span.muted", {}, `line ${problem.line}`),
    ),
  );
}

/** Closed, it keeps one line's height, so that the canvas stays still while one types. */
export function problemList() {
  if (!state.files.get(here.file)?.root) return undefined;
  const problems = state.problems.filter((problem) => problem.file === here.file);
  const ordered = ["error", "warning"].flatMap((severity) => problems.filter((it) => it.severity === severity));
  const toggle = () => {
    isOpen = !isOpen;
    changed();
  };
  const count = problems.length === 1 ? "1 problem" : `${problems.length} problems`;
  const clean = h("div.listed.clean", {}, h("div.line", {}, icon("Check"), "No problems"));
  return h(
    "section.problems",
    { key: "problems", "aria-label": "Problems", class: isOpen && "open" },
    h("div.scroll", {}, problems.length > 0 ? ordered.slice(0, isOpen ? MOST_LISTED : 1).map(row) : clean),
    problems.length > 0 &&
      h("button.more", { onclick: toggle, "aria-expanded": isOpen }, count, icon(isOpen ? "down" : "up")),
  );
}
