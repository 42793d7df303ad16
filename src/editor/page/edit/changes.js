// The edits that the page asks of the program. Call them in turn: see `inTurn`.

/** @import { Destination, Draft, Edit } from "../protocol.js" */
/** @import { Item } from "../types.js" */
import { here } from "../location.js";
import { catalogOf, hasRoom, is, isMain, isNode, kindOf, takesMany, treeOf, valueOf } from "../model.js";
import { sendAndShow } from "../shell/saving.js";
import { changed, send, state } from "../store.js";
import { byId, focusField } from "../ui/dom.js";

export const panel = { tab: /** @type {"node" | "blackboard" | "events" | "functions"} */ ("node") };

/** @type {(body: Edit) => Promise<Item | undefined>} */
export const edit = (body) => sendAndShow("edit", body);

/**
 * Leaves the canvas where it is, also when the edit reaches into another file. Gives the element that it was about.
 * @param {Edit} body
 */
export async function editHere(body) {
  const { focus } = await send("edit", body).finally(changed);
  return state.items.get(focus ?? -1);
}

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
 * @param {{ id: number, others?: number[] }} nodes
 * @param {Draft} draft
 */
export async function wrap({ id, others }, draft) {
  askForFirstField(await edit({ do: "wrap", id, others, draft }));
}

/**
 * The name of the first attribute that a node needs and lacks.
 * @param {Item | undefined} node
 */
export function firstMissing(node) {
  const own = kindOf(node)?.attributes.filter(isMain) ?? [];
  const parameters = Object.entries(catalogOf(node?.file ?? "").actions[valueOf(node, "behavior")]?.details ?? {});
  const required = parameters.filter(([, { required }]) => required).map(([name]) => name);
  return [...own.map(({ name }) => name), ...required].find((name) => !valueOf(node, name));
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
  const named = `#right [name="${CSS.escape(name)}"`;
  [`${named}]`, `${named} i]`, "#right .field :is(input, select)"].some(focusField);
}
