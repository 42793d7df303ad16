// Keyboard shortcuts, and the sheet that lists them.

import { inTurn } from "../store.js";
import { byId, h, isComposing, patch } from "../ui/dom.js";
import { openDialog, showKeys } from "../ui/popups.js";

/**
 * @typedef {object} Command
 * @property {string} title
 * @property {string[]} keys As in `Mod+Shift+Z`, where `Mod` is Ctrl or ⌘. The first is the one shown.
 * @property {() => unknown} run Is given its turn after the commands before it.
 * @property {() => boolean} [isPossible]
 * @property {"always" | "live"} [inFields] Works while typing too: anywhere, or in fields that apply each key at once.
 * @property {boolean} [isNative] The browser turns the keys into an event of its own.
 */

/** @param {KeyboardEvent} event */
function keysOf(event) {
  // Under an input method or another alphabet, a letter is known only by its place on the keyboard.
  const isPlain = /^[ -~]+$/.test(event.key) && event.key !== "Process";
  const key = isPlain ? event.key : event.code.replace(/^Key/, "");
  const isSymbol = /^[^a-z ]$/i.test(key);
  const held = [
    (event.ctrlKey || event.metaKey) && "Mod",
    event.altKey && "Alt",
    event.shiftKey && !isSymbol && "Shift",
  ];
  return [...held, key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key].filter(Boolean).join("+");
}

/** @type {(command: Command) => Promise<unknown>} */
export const perform = (command) => inTurn(() => (command.isPossible?.() ?? true) && command.run());

/** @type {(target: EventTarget | null) => boolean} */
export const isField = (target) => target instanceof Element && target.matches("input:not([type=checkbox]), select");

/** @param {() => Command[]} commands */
export function listenForKeys(commands) {
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const isTyping = isField(target);
    if (event.defaultPrevented || (isTyping && isComposing(event)) || document.querySelector("dialog[open]")) return;
    const keys = keysOf(event);
    if (isTyping && target instanceof HTMLInputElement && (keys === "Enter" || keys === "Escape")) {
      return byId("canvas").focus();
    }
    if (target.matches("button, input") && (keys === "Enter" || keys === "Space")) return;
    const command = commands().find((command) => command.keys.includes(keys));
    const reachesField = command?.inFields === "always" || (command?.inFields && target.matches("[data-live]"));
    if (!command || command.isNative || (isTyping && !reachesField && keys !== "Mod+F")) return;
    event.preventDefault();
    // Leaving a field hands in what it holds, and lets it show what the command changes.
    if (isTyping) byId("canvas").focus();
    void perform(command);
  });
}

/** @param {Command[]} commands */
export function showShortcuts(commands) {
  /** @type {(title: string, keys: string) => import("../ui/dom.js").View} */
  const row = (title, keys) => h("li", {}, title, h("kbd", {}, showKeys(keys)));
  const rows = [
    commands.map(({ title, keys }) => row(title, keys[0])),
    row("Pan", "Drag, or scroll"),
    row("Zoom at the pointer", "Mod+scroll"),
  ];
  patch(openDialog("shortcuts"), h("div", {}, h("h2", {}, "Keyboard shortcuts"), h("ul", {}, rows)));
}
