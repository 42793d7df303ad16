// Keyboard shortcuts, and the sheet that lists them.

import { inTurn, inTurnForField } from "../store.js";
import { byId, h, isComposing, patch, resetField } from "../ui/dom.js";
import { handIn, holdsText, intendedTarget } from "../ui/focus.js";
import { openDialog, showKeys } from "../ui/popups.js";

/** The parts of a node's menu, from the top down. */
export const MENU_GROUPS = /** @type {const} */ (["add", "clipboard", "order", "rework", "inspect", "view", "remove"]);

/**
 * @typedef {object} Command
 * @property {string} title
 * @property {string[]} keys As in `Mod+Shift+Z`, where `Mod` is Ctrl or ⌘. The first is the one shown. May be empty.
 * @property {() => unknown} run Is given its turn after the commands before it.
 * @property {() => boolean} [isPossible]
 * @property {(typeof MENU_GROUPS)[number]} [menu] Its part of a node's menu, if it is there.
 * @property {boolean} [isAlwaysInMenu] While it is not possible, it is greyed there instead of left out.
 * @property {boolean} [isUnlisted] The command search leaves it out, as it makes sense only as a key.
 * @property {"always" | "live"} [inFields] Works while typing too: anywhere, or in fields that apply each key at once.
 * @property {boolean} [editsTree] Its keys work only while the canvas has the focus. Elsewhere they are likely a slip.
 * @property {boolean} [opensField] What is typed before it has finished goes to that field.
 * @property {boolean} [isOncePerPress] Holding its key down does not repeat it.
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

/** @type {(command: Command) => boolean} */
export const isPossible = (command) => command.isPossible?.() ?? true;

/** @param {Command} command */
export function perform(command) {
  const task = () => isPossible(command) && command.run();
  return command.opensField ? inTurnForField(task) : inTurn(task);
}

/**
 * Whether a command's keys reach it from a control.
 * @param {Command} command
 * @param {string} keys
 * @param {HTMLElement} target
 */
function reaches({ inFields, editsTree }, keys, target) {
  if (inFields === "always" || keys === "Mod+F") return true;
  if (holdsText(target)) return inFields === "live" && (target.matches("[data-live]") || !target.isConnected);
  if (target.matches("input, select")) return inFields === "live";
  return !editsTree || target === byId("canvas");
}

/** @param {() => Command[]} commands */
export function listenForKeys(commands) {
  addEventListener("keydown", (event) => {
    const [target, keys] = [intendedTarget(event), keysOf(event)];
    const isTyping = holdsText(target);
    if (event.defaultPrevented || (isTyping && isComposing(event)) || document.querySelector("dialog[open]")) return;
    if (keys === "Escape" || (keys === "Enter" && target instanceof HTMLInputElement)) {
      if (isTyping && keys === "Escape") resetField(target);
      return byId("canvas").focus();
    }
    if (target.matches("button, input") && (keys === "Enter" || keys === "Space")) return;
    const command = commands().find((command) => command.keys.includes(keys));
    if (!command || command.isNative || !reaches(command, keys, target)) return;
    event.preventDefault();
    if (event.repeat && command.isOncePerPress) return;
    if (isTyping) handIn(target);
    void perform(command);
  });
}

/** @param {Command[]} commands */
export function showShortcuts(commands) {
  /** @type {(title: string, keys: string) => import("../ui/dom.js").View} */
  const row = (title, keys) => h("li", {}, title, h("kbd", {}, showKeys(keys)));
  const rows = [
    commands.map(({ title, keys }) => keys[0] && row(title, keys[0])),
    row("Pan", "Drag, or scroll"),
    row("Zoom at the pointer", "Mod+scroll"),
  ];
  patch(openDialog("shortcuts"), h("div", {}, h("h2", {}, "Keyboard shortcuts"), h("ul", {}, rows)));
}
