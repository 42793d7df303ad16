// The edits that the page asks of the program. Call them in turn: see `inTurn`.

/** @import { Destination, Draft, Edit } from "../protocol.js" */
/** @import { Item } from "../types.js" */
import { here } from "../location.js";
import { attribute, hasRoom, is, isNode, kindNamed, takesMany, treeOf, valueOf } from "../model.js";
import { sendAndShow } from "../shell/saving.js";
import { changed, state } from "../store.js";
import { byId, focusField } from "../ui/dom.js";

export const panel = { tab: /** @type {"node" | "blackboard"} */ ("node") };

/** @type {(body: Edit) => Promise<Item | undefined>} */
export const edit = (body) => sendAndShow("edit", body);

/** @type {(item: Item, name: string) => string} */
export const spelling = (item, name) => attribute(item, name)?.[0] ?? name;

/**
 * The nearest node at or above this one that can have siblings.
 * @param {Item | undefined} node
 * @returns {Item | undefined}
 */
export function amongSiblings(node) {
  return !isNode(node) ? undefined : takesMany(node?.parent) ? node : amongSiblings(node?.parent);
}

/**
 * Where a new node goes: into the selected one if that has room, or else after it.
 * @param {"inside" | "after"} side
 * @returns {Destination}
 */
export function placeForNew(side = "inside") {
  const tree = treeOf(here.template);
  const node = here.node ?? tree?.children[0] ?? tree ?? here.template;
  const neighbour = amongSiblings(node);
  const fitsInside = node && (hasRoom(node) || node === here.template);
  if (fitsInside && (side === "inside" || !neighbour)) return { side: "inside", target: node.id };
  if (neighbour) return { side: "after", target: neighbour.id };
  throw new Error("there is no room for another node here; wrap this one in a Priority or a Sequence first");
}

/**
 * @param {Draft} draft
 * @param {Destination} place
 */
export async function add(draft, place) {
  const lacksTree = is(state.items.get(place.target), "BehaviorTemplate");
  const added = await edit({
    do: "add",
    place,
    draft: lacksTree ? { name: "BehaviorTree", children: [draft] } : draft,
  });
  askForFirstField(added);
}

/**
 * @param {Item} node
 * @param {Draft} draft
 */
export async function wrap({ id }, draft) {
  askForFirstField(await edit({ do: "wrap", id, draft }));
}

/**
 * The name of the first attribute that a node needs and lacks.
 * @param {Item | undefined} node
 */
export function firstMissing(node) {
  const fields = kindNamed(node?.name ?? "")?.attributes ?? [];
  const needed = fields.filter(({ absent, holds }) => absent === "refused" || holds === "condition");
  return needed.find(({ name }) => !valueOf(node, name))?.name;
}

/** @param {Item | undefined} node */
function askForFirstField(node) {
  const name = firstMissing(node);
  if (name) editField(name);
  else byId("canvas").focus();
}

/** @param {string} [name] In any letter case. By default, or if there is no such field, the first one is taken. */
export function editField(name = "") {
  panel.tab = "node";
  changed();
  const named = `#right input[name="${CSS.escape(name)}"`;
  [`${named}]`, `${named} i]`, "#right .field input"].some(focusField);
}
