// The nodes that are selected together with `here.node`.

/** @import { Held } from "../canvas/canvas.js" */
/** @import { Item } from "../types.js" */
import { here } from "../location.js";
import { isNode, isWithin } from "../model.js";
import { changed, state } from "../store.js";
import { amongSiblings } from "./changes.js";

/** The ids, from the first that was selected to the last. They count only while the last is `here.node`. */
let chosen = /** @type {number[]} */ ([]);

/** In the order of their parents' children, and without those that are inside another. */
export function selectedNodes() {
  if (chosen.at(-1) !== here.node?.id) chosen = here.node ? [here.node.id] : [];
  const nodes = chosen.flatMap((id) => state.items.get(id) ?? []);
  const place = (/** @type {Item} */ node) => node.parent?.children.indexOf(node) ?? 0;
  const outermost = nodes.filter((node) => !nodes.some((other) => isWithin(node.parent, other)));
  return outermost.sort((a, b) => place(a) - place(b));
}

/**
 * The first selected node and the others, as an edit names them. Of several, each stands for its whole stack.
 * @returns {{ id: number, others: number[] }}
 */
export function selectedRun() {
  const nodes = selectedNodes();
  const [id, ...others] = new Set(nodes.map((node) => ((nodes.length > 1 && amongSiblings(node)) || node).id));
  return { id, others };
}

/**
 * @param {number | undefined} key A slot's key selects the node that lacks a child.
 * @param {Held} [held] `mod` adds or removes one node, and `shift` takes the siblings up to it.
 */
export function select(key, held) {
  const item = state.items.get(Math.abs(key ?? 0));
  selectedNodes();
  const [from, to] = [amongSiblings(state.items.get(chosen[0])), amongSiblings(item)];
  if (!item || !isNode(item)) {
    chosen = [];
  } else if (held?.shift && from?.parent && from.parent === to?.parent) {
    const siblings = from.parent.children.map(({ id }) => id);
    const [start, end] = [siblings.indexOf(from.id), siblings.indexOf(to.id)];
    chosen = start <= end ? siblings.slice(start, end + 1) : siblings.slice(end, start + 1).reverse();
  } else if (held?.shift || held?.mod) {
    chosen = chosen.includes(item.id) ? chosen.filter((id) => id !== item.id) : [...chosen, item.id];
  } else {
    chosen = [item.id];
  }
  here.node = state.items.get(chosen.at(-1) ?? -1);
  changed();
}

/** @param {1 | -1} step */
export function extendSelection(step) {
  const last = amongSiblings(here.node);
  const next = last?.parent?.children[last.parent.children.indexOf(last) + step];
  if (next) select(next.id, { shift: true, mod: false });
}
