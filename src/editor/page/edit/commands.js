// What can be done to the selected node, for the keyboard, the menu and the panel's buttons alike.

/** @import { Edit } from "../protocol.js" */
/** @import { Item } from "../types.js" */
/** @import { Command } from "../shell/keys.js" */
import { request } from "../api.js";
import { goTo, here } from "../location.js";
import { hasRoom, isNode, isSet, takesMany, targetOf } from "../model.js";
import { changed, inTurn } from "../store.js";
import { byId } from "../ui/dom.js";
import { add, amongSiblings, edit, editField, editHere, placeForNew, wrap } from "./changes.js";
import { pickNode } from "./picker.js";
import { extendSelection, selectedNodes, selectedRun } from "./selection.js";
import { spelling } from "./typing.js";

/** What was last copied here, for browsers that keep the page from the system's clipboard, and from which template. */
const clipboard = { text: "", isShared: true, from: /** @type {number | undefined} */ (undefined) };

async function copyNodes() {
  clipboard.text = (await Promise.all(selectedNodes().map(({ id }) => request("copy", { id })))).join("\n");
  [clipboard.isShared, clipboard.from] = [false, here.template?.id];
  navigator.clipboard?.writeText(clipboard.text).then(
    () => (clipboard.isShared = true),
    () => undefined,
  );
}

/**
 * One step that makes an edit of each of these nodes.
 * @param {Item[]} nodes
 * @param {(node: Item) => Edit} describe
 * @returns {Edit}
 */
const ofEach = (nodes, describe) => ({ do: "several", id: nodes[0].id, edits: nodes.map(describe) });

async function removeNodes() {
  const nodes = selectedNodes();
  const siblings = nodes[0].parent?.children ?? [];
  const [place, stays] = [siblings.indexOf(nodes[0]), (/** @type {Item} */ node) => !nodes.includes(node)];
  const next = siblings.slice(place).find(stays) ?? siblings.slice(0, place).findLast(stays) ?? nodes[0].parent;
  here.node = isNode(next) ? next : undefined;
  await edit(ofEach(nodes, ({ id }) => ({ do: "remove", id })));
}

/** @param {Item} last Decides for all that are selected. */
function disableNodes(last) {
  const value = isSet(last, "disabled") ? null : "true";
  return editHere(
    ofEach(selectedNodes(), (node) => ({ do: "set", id: node.id, name: spelling(node, "disabled"), value })),
  );
}

/**
 * @param {Item} node
 * @param {1 | -1} step
 * @returns {Edit | undefined}
 */
function neighbour(node, step) {
  const moved = amongSiblings(node);
  const siblings = moved?.parent?.children ?? [];
  const target = moved && siblings[siblings.indexOf(moved) + step];
  return target && { do: "move", id: moved.id, place: { side: step > 0 ? "after" : "before", target: target.id } };
}

/**
 * @param {Item} node
 * @returns {Edit | undefined}
 */
function outOfParent(node) {
  const moved = amongSiblings(node);
  const target = amongSiblings(moved?.parent);
  return moved && target && { do: "move", id: moved.id, place: { side: "after", target: target.id } };
}

/**
 * @param {Item} node
 * @returns {Edit | undefined}
 */
function intoPrevious(node) {
  const moved = amongSiblings(node);
  let target = moved?.parent?.children[moved.parent.children.indexOf(moved) - 1];
  while (target && !hasRoom(target)) target = target.children[0];
  return moved && target && { do: "move", id: moved.id, place: { side: "inside", target: target.id } };
}

/** @type {(title: string, keys: string[], run: (node: Item) => unknown, fits?: (node: Item) => unknown) => Command} */
export const onNode = (title, keys, run, fits = () => true) => ({
  title,
  keys,
  editsTree: true,
  run: () => here.node && run(here.node),
  isPossible: () => Boolean(here.node && fits(here.node)),
});

/** @type {(title: string, keys: string[], describe: (node: Item) => Edit | undefined) => Command} */
const asEdit = (title, keys, describe) =>
  onNode(
    title,
    keys,
    (node) => edit(/** @type {Edit} */ (describe(node))),
    (node) => selectedNodes().length === 1 && describe(node),
  );

/** @type {(title: string, keys: string[], side: "inside" | "after") => Command} */
const adding = (title, keys, side) => ({
  title,
  keys,
  editsTree: true,
  opensField: true,
  isPossible: () => here.template !== undefined,
  run() {
    const place = placeForNew(side);
    pickNode(
      "Add a node",
      () => true,
      (draft) => add(draft, place),
    );
  },
});

/** @type {(text: string) => Promise<unknown>} */
const pasteText = (text) => edit({ do: "paste", place: placeForNew(), text, from: clipboard.from });

/** The system's clipboard, or what was copied here if the browser keeps that from the page. */
async function readClipboard() {
  const text = await navigator.clipboard.readText().catch(() => "");
  return text && clipboard.isShared ? text : clipboard.text || text;
}

function pickWrapper() {
  const nodes = selectedRun();
  pickNode(
    "Wrap in",
    (kind) => kind.children === "many" || (kind.children === "one" && nodes.others.length === 0),
    (draft) => wrap(nodes, draft),
  );
}

/** @param {Item | undefined} template */
export function openTemplate(template) {
  goTo(template);
  changed();
  byId("canvas").focus();
}

export const commands = {
  add: adding("Add a node…", ["A", "Insert"], "inside"),
  addAfter: adding("Add a node after…", ["Shift+A"], "after"),
  wrap: { ...onNode("Wrap in…", ["W"], pickWrapper), opensField: true },
  unwrap: asEdit("Unwrap", ["Shift+W"], ({ id, children, parent }) =>
    children.length === 1 || (children.length > 1 && takesMany(parent)) ? { do: "unwrap", id } : undefined,
  ),
  edit: { ...onNode("Edit its properties", ["Enter", "F2"], () => editField()), opensField: true },
  open: onNode("Open the subtree", ["O"], (node) => openTemplate(targetOf(node)), targetOf),
  cut: onNode("Cut", ["Mod+X"], () => copyNodes().then(removeNodes)),
  copy: onNode("Copy", ["Mod+C"], copyNodes),
  /** @type {Command} */
  paste: {
    title: "Paste",
    keys: ["Mod+V"],
    isNative: true,
    isPossible: () => here.template !== undefined,
    run: async () => pasteText(await readClipboard()),
  },
  duplicate: asEdit("Duplicate", ["Mod+D"], (node) => {
    const id = amongSiblings(node)?.id;
    return id === undefined ? undefined : { do: "duplicate", id };
  }),
  moveUp: asEdit("Move up", ["Alt+ArrowUp"], (node) => neighbour(node, -1)),
  moveDown: asEdit("Move down", ["Alt+ArrowDown"], (node) => neighbour(node, 1)),
  moveOut: asEdit("Move out of its parent", ["Alt+ArrowLeft"], outOfParent),
  moveIn: asEdit("Move into the node above", ["Alt+ArrowRight"], intoPrevious),
  disable: onNode("Disable or enable", ["D"], disableNodes),
  remove: { ...onNode("Delete", ["Delete", "Backspace"], removeNodes), isOncePerPress: true },
  selectUp: { ...onNode("Also select the node above", ["Shift+ArrowUp"], () => extendSelection(-1)), isUnlisted: true },
  selectDown: {
    ...onNode("Also select the node below", ["Shift+ArrowDown"], () => extendSelection(1)),
    isUnlisted: true,
  },
};

for (const [menu, listed] of Object.entries({
  add: [commands.add, commands.addAfter, commands.wrap, commands.unwrap],
  clipboard: [commands.cut, commands.copy, commands.paste, commands.duplicate],
  order: [commands.moveUp, commands.moveDown],
  remove: [commands.disable, commands.remove],
})) {
  for (const command of listed) Object.assign(command, { menu, isAlwaysInMenu: true });
}
commands.open.menu = "inspect";

/** @param {ClipboardEvent} event */
export function onPaste(event) {
  if (document.activeElement !== byId("canvas") || !here.template) return;
  const text = event.clipboardData?.getData("text/plain");
  const isOurs = !text || !clipboard.isShared;
  const copied = clipboard.text;
  void inTurn(() => pasteText(isOurs || clipboard.text !== copied ? clipboard.text : text));
}
