// Saving, undo and redo.

/** @import { Command } from "./keys.js" */
import { goTo } from "../location.js";
import { changed, events, send, state } from "../store.js";

export const unsavedFiles = () => [...state.files.values(), ...state.texts.values()].filter((file) => file.dirty);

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
export async function saveFiles(overwrite) {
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
