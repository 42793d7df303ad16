// Which template is open and which node is selected. The address keeps the template, for reloads and the back button.

/** @import { Item } from "./types.js" */
import { closest, isNode, templatesOf, valueOf } from "./model.js";
import { changed, events, state } from "./store.js";

export const here = {
  file: "",
  /** @type {Item | undefined} */
  template: undefined,
  /** @type {Item | undefined} */
  node: undefined,
};

/**
 * @param {string} file
 * @param {Item} [template]
 */
export function open(file, template = templatesOf(state.files.get(file))[0]) {
  if (file === here.file && template === here.template) return;
  Object.assign(here, { file, template, node: undefined });
  history.pushState(null, "", address());
}

/**
 * Opens the template that holds an element, and selects the element if it is a node.
 * @param {Item | undefined} item
 */
export function goTo(item) {
  const template = closest(item, "BehaviorTemplate");
  if (template) open(template.file, template);
  if (isNode(item)) here.node = item;
}

function address() {
  return `#${new URLSearchParams({ file: here.file, template: valueOf(here.template, "name") })}`;
}

/** Finds the same place among elements that are new, or failing that the one that the address names. */
function settle() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const files = [...state.files.values()];
  const same = state.items.get(here.template?.id ?? -1);
  const named = state.files.get(same?.file ?? wanted.get("file") ?? "");
  const file = named ?? files.find((file) => templatesOf(file).length > 0) ?? files[0];
  const templates = templatesOf(file);
  here.file = file?.path ?? "";
  here.template = same ?? templates.find((item) => valueOf(item, "name") === wanted.get("template")) ?? templates[0];
  here.node = state.items.get(here.node?.id ?? -1);
  if (address() !== location.hash) history.replaceState(null, "", address());
}

events.addEventListener("snapshot", settle);
addEventListener("popstate", () => {
  here.template = here.node = undefined;
  settle();
  changed();
});
