// The edits that the page asks of the program. Call them in turn: see `inTurn`.

/** @import { Draft, Item, Place } from "../types.js" */
import { here } from "../location.js";
import { attribute, hasRoom, is, isNode, kindNamed, takesMany, targetOf, treeOf, valueOf } from "../model.js";
import { sendAndShow } from "../shell/saving.js";
import { changed, inTurn, send, state } from "../store.js";
import { byId, focusField } from "../ui/dom.js";

export const panel = { tab: /** @type {"node" | "blackboard"} */ ("node") };

/** @type {(body: object) => Promise<Item | undefined>} */
export const edit = (body) => sendAndShow("edit", body);

/**
 * Counts the times a field was entered. What is typed in one stay is undone as one step.
 * It starts from the clock so that two pages do not share a count.
 */
let stay = Date.now();
addEventListener("focusin", () => stay++);

/** @type {{ id: number, name: string, value: string | null, typing?: number } | undefined} */
let waiting;

/**
 * Changes an attribute, or with `null` removes it. Takes its own turn, and keys that come faster than answers share one.
 * @param {Item} item
 * @param {string} name As the file spells it, or would.
 * @param {string | null} value
 */
export function setAttribute({ id }, name, value, { isTyping = false } = {}) {
  const change = { id, name, value, typing: isTyping ? stay : undefined };
  if (isTyping && waiting?.typing === stay && waiting.id === id && waiting.name === name) {
    waiting.value = value;
    return;
  }
  waiting = change;
  void inTurn(async () => {
    if (waiting === change) waiting = undefined;
    await send("edit", { do: "set", ...change }).finally(changed);
  });
}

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
 * @returns {Place}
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
 * @param {Place} place
 */
export async function add(draft, place) {
  const lacksTree = is(state.items.get(place.target), "BehaviorTemplate");
  const added = await edit({
    do: "add",
    place,
    draft: lacksTree ? { name: "BehaviorTree", children: [draft] } : draft,
  });
  await includeTarget(added);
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
 * Includes the file of the template that a SubTree names, if its own file does not see it yet.
 * @param {Item | undefined} node
 */
export async function includeTarget(node) {
  const path = targetOf(node)?.file;
  const file = state.files.get(node?.file ?? "");
  if (!path || !file || file.sees.includes(path)) return;
  await send("edit", { do: "include", id: file.root?.id, path });
  changed();
}

/**
 * Puts the caret in the field that a new node cannot do without.
 * @param {Item | undefined} node
 */
function askForFirstField(node) {
  const fields = kindNamed(node?.name ?? "")?.attributes ?? [];
  const needed = fields.filter(({ absent, holds }) => absent === "refused" || holds === "condition");
  const empty = needed.find(({ name }) => !valueOf(node, name));
  if (empty) editField(empty.name);
  else byId("canvas").focus();
}

/** @param {string} [name] By default the first. */
export function editField(name) {
  panel.tab = "node";
  changed();
  focusField(name ? `#right input[name="${CSS.escape(name)}"]` : "#right .field input");
}
