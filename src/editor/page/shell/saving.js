// Saving, the history, and what to do when a file has changed under unsaved edits.

/** @import { TreeFile } from "../types.js" */
/** @import { Command } from "./keys.js" */
import { goTo } from "../location.js";
import { changed, events, inTurn, send, state } from "../store.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

export const unsavedFiles = () => [...state.files.values()].filter((file) => file.dirty);

/**
 * Sends a request that changes files, and shows the element that it was about.
 * @param {string} route
 * @param {object} [body]
 */
export async function sendAndShow(route, body) {
  const { focus } = await send(route, body);
  const item = state.items.get(focus ?? -1);
  goTo(item);
  changed();
  return item;
}

/** @param {{ path: string, revision: number }} [overwrite] */
async function saveFiles(overwrite) {
  // Some files may have been saved although another was refused.
  await send("save", { overwrite }).finally(() => sendAndShow("refresh"));
  events.dispatchEvent(new Event("saved"));
}

/** @type {Command} */
export const save = { title: "Save", keys: ["Mod+S"], inFields: "always", run: () => saveFiles() };

/** @type {Command} */
export const undo = {
  title: "Undo",
  keys: ["Mod+Z"],
  inFields: "live",
  isPossible: () => state.canUndo,
  run: () => sendAndShow("undo"),
};

/** @type {Command} */
export const redo = {
  title: "Redo",
  keys: ["Mod+Shift+Z", "Mod+Y"],
  inFields: "live",
  isPossible: () => state.canRedo,
  run: () => sendAndShow("redo"),
};

/** @param {TreeFile} file */
function conflictBanner({ path, revision, conflict }) {
  const keepMine = () => inTurn(() => saveFiles({ path, revision }));
  const takeTheirs = () => inTurn(() => sendAndShow("revert", { path }));
  const isGone = conflict === "deleted";
  return h(
    "div.banner",
    { role: "alert" },
    icon("warning"),
    h("span", {}, h("b", {}, path), ` was ${conflict} on disk while you had unsaved edits.`),
    h("button.button", { onclick: takeTheirs }, isGone ? "Drop my edits" : "Load the disk's version"),
    h("button.button", { onclick: keepMine }, isGone ? "Save it again" : "Overwrite it with mine"),
  );
}

export function banners() {
  const stopped = "The editor program has stopped. Run behavior-tree edit again, and open the address that it prints.";
  if (!state.connected) return h("div.banner.error", { role: "alert" }, icon("error"), h("span", {}, stopped));
  return [...state.files.values()].filter((file) => file.conflict).map(conflictBanner);
}
