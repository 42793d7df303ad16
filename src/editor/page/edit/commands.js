// What can be done to the selected node, for the keyboard, the menu and the panel's buttons alike.

/** @import { Edit } from "../protocol.js" */
/** @import { Item } from "../types.js" */
/** @import { Command } from "../shell/keys.js" */
import { request } from "../api.js";
import { goTo, here } from "../location.js";
import { hasRoom, isNode, isSet, takesMany, targetOf } from "../model.js";
import { perform } from "../shell/keys.js";
import { changed, inTurn } from "../store.js";
import { byId } from "../ui/dom.js";
import { openMenu } from "../ui/popups.js";
import { add, amongSiblings, edit, editField, placeForNew, wrap } from "./changes.js";
import { pickNode } from "./picker.js";
import { spelling } from "./typing.js";

/** What was last copied here, for browsers that keep the page from the system's clipboard. */
const clipboard = { text: "", isShared: true };

/** @param {Item} node */
async function copyNode({ id }) {
  clipboard.text = await request("copy", { id });
  clipboard.isShared = false;
  navigator.clipboard?.writeText(clipboard.text).then(
    () => (clipboard.isShared = true),
    () => undefined,
  );
}

/** @param {Item} node */
async function removeNode(node) {
  const siblings = node.parent?.children ?? [];
  const next = siblings[siblings.indexOf(node) + 1] ?? siblings[siblings.indexOf(node) - 1] ?? node.parent;
  here.node = isNode(next) ? next : undefined;
  await edit({ do: "remove", id: node.id });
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
const onNode = (title, keys, run, fits = () => true) => ({
  title,
  keys,
  editsTree: true,
  run: () => here.node && run(here.node),
  isPossible: () => Boolean(here.node && fits(here.node)),
});

/** @type {(title: string, keys: string[], describe: (node: Item) => Edit | undefined) => Command} */
const asEdit = (title, keys, describe) =>
  onNode(title, keys, (node) => edit(/** @type {Edit} */ (describe(node))), describe);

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
const pasteText = (text) => edit({ do: "paste", place: placeForNew(), text });

/** The system's clipboard, or what was copied here if the browser keeps that from the page. */
async function readClipboard() {
  const text = await navigator.clipboard.readText().catch(() => "");
  return text && clipboard.isShared ? text : clipboard.text || text;
}

/** @param {Item} node */
function pickWrapper(node) {
  pickNode(
    "Wrap in",
    (kind) => kind.children !== "none",
    (draft) => wrap(node, draft),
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
  cut: onNode("Cut", ["Mod+X"], (node) => copyNode(node).then(() => removeNode(node))),
  copy: onNode("Copy", ["Mod+C"], copyNode),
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
  disable: asEdit("Disable or enable", ["D"], (node) => {
    return { do: "set", id: node.id, name: spelling(node, "disabled"), value: isSet(node, "disabled") ? null : "true" };
  }),
  remove: { ...onNode("Delete", ["Delete", "Backspace"], removeNode), isOncePerPress: true },
};

/** @param {ClipboardEvent} event */
export function onPaste(event) {
  if (document.activeElement !== byId("canvas") || !here.template) return;
  const text = event.clipboardData?.getData("text/plain");
  const isOurs = !text || !clipboard.isShared;
  const copied = clipboard.text;
  void inTurn(() => pasteText(isOurs || clipboard.text !== copied ? clipboard.text : text));
}

/** @param {MouseEvent} event */
export function showNodeMenu(event) {
  const { add, addAfter, wrap, unwrap, open, cut, copy, paste, duplicate, moveUp, moveDown, disable, remove } =
    commands;
  const groups = [
    [add, addAfter, wrap, unwrap, ...(open.isPossible?.() ? [open] : [])],
    [cut, copy, paste, duplicate],
    [moveUp, moveDown],
    [disable, remove],
  ];
  /** @param {Command} command */
  const entry = (command) => {
    return {
      title: command.title,
      keys: command.keys[0],
      run: () => perform(command),
      disabled: !command.isPossible?.(),
    };
  };
  openMenu(event, groups.flatMap((group) => [/** @type {const} */ ("-"), ...group.map(entry)]).slice(1));
}
