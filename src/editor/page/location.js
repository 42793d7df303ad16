// Which template is open and which node is selected. The address keeps the template, for reloads and the back button.

/** @import { Item } from "./types.js" */
import { request } from "./api.js";
import { closest, isNode, templatesOf, valueOf } from "./model.js";
import { CHECK_DELAY_MILLISECONDS, changed, events, state } from "./store.js";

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

/** Names the open template from one run of the program to the next. */
export const lastingName = () => `${state.folder}/${here.file} ${valueOf(here.template, "name")}`;

function address() {
  return `#${new URLSearchParams({ file: here.file, template: valueOf(here.template, "name") })}`;
}

/** Finds the open template and the selected node in a new snapshot, or else the template that the address names. */
function findPlace() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const files = [...state.files.values()];
  const same = state.items.get(here.template?.id ?? -1);
  const named = state.files.get(same?.file ?? wanted.get("file") ?? "");
  const file = named ?? files.find((file) => templatesOf(file).length > 0) ?? files[0];
  const templates = templatesOf(file);
  here.file = file?.path ?? "";
  here.template = same ?? templates.find((item) => valueOf(item, "name") === wanted.get("template")) ?? templates[0];
  const node = state.items.get(here.node?.id ?? -1);
  here.node = closest(node, "BehaviorTemplate") === here.template ? node : undefined;
  if (address() !== location.hash) history.replaceState(null, "", address());
}

let scopeAskedFor = "";
let scopeArrival = Promise.resolve();

/** Resolves once `state.scope` is that of the open template as it is now. */
export function updateScope() {
  const [id, wanted] = [here.template?.id, `${here.template?.id} ${state.revision}`];
  if (wanted === scopeAskedFor) return scopeArrival;
  scopeAskedFor = wanted;
  return (scopeArrival = scopeArrival.then(async () => {
    if (wanted !== scopeAskedFor || id === undefined) return;
    // If the template has gone meanwhile, the next snapshot asks again.
    const scope = await request("scope", { id }).catch(() => state.scope);
    if (JSON.stringify(scope) === JSON.stringify(state.scope)) return;
    state.scope = scope;
    changed();
  }));
}

events.addEventListener("change", () =>
  setTimeout(updateScope, state.scope?.template === here.template?.id ? CHECK_DELAY_MILLISECONDS : 0),
);
events.addEventListener("snapshot", findPlace);
addEventListener("popstate", () => {
  here.template = here.node = undefined;
  findPlace();
  changed();
});
