// Toasts, questions and menus.

/** @import { Content } from "./dom.js" */
import { byId, h, isComposing, patch, prose } from "./dom.js";
import { holdingKeys } from "./focus.js";

/**
 * @param {string} message
 * @param {{ isError?: boolean }} [options]
 */
export function toast(message, { isError = false } = {}) {
  const element = document.createElement("div");
  element.className = isError ? "toast error" : "toast";
  patch(element, prose(message));
  byId("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), 2000 + message.length * (isError ? 80 : 45));
}

/**
 * An empty modal dialog, which goes away on Escape or a click outside it.
 * @param {string} className
 */
export function openDialog(className) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = className;
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  dialog.showModal();
  return dialog;
}

/**
 * Asks for a name, or with no `value` for consent. It stays open with the message if `submit` throws.
 * @param {{ title: string, text?: string, value?: string, verb: string, isDangerous?: boolean }} question
 * @param {(value: string) => Promise<unknown>} submit
 * @param {(value: string) => unknown} [afterwards] Is called once it has closed, and so can move the focus.
 */
export function ask({ title, text, value, verb, isDangerous }, submit, afterwards) {
  const dialog = openDialog("prompt");
  const field = () => dialog.querySelector("input");
  let isBusy = false;
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    const typed = field()?.value.trim() ?? "";
    await holdingKeys(() =>
      submit(typed).then(
        () => (dialog.close(), afterwards?.(typed), true),
        (error) => draw(error.message),
      ),
    );
    isBusy = false;
  };
  /** @param {string} [message] */
  const draw = (message) => {
    const typed = field()?.value ?? value;
    const cancel = h("button.button", { type: "button", onclick: () => dialog.close() }, "Cancel");
    const form = [
      h("h2", {}, title),
      text && h("p.muted", {}, prose(text)),
      value !== undefined && h("input", { value: typed, "aria-label": "Name", required: true, spellcheck: "false" }),
      message && h("p.problem.error", { role: "alert" }, prose(message)),
      h("footer", {}, cancel, h("button.button", { class: isDangerous ? "danger" : "primary" }, verb)),
    ];
    patch(dialog, h("form", { onsubmit }, form));
  };
  draw();
  (field() ?? dialog.querySelector("button"))?.focus();
  field()?.select();
}

/** @typedef {{ title: string, keys?: string, run: () => unknown, disabled?: boolean }} MenuEntry */

/**
 * @param {{ clientX: number, clientY: number }} at
 * @param {(MenuEntry | "-")[]} entries
 */
export function openMenu({ clientX, clientY }, entries) {
  const dialog = openDialog("menu");
  /** @type {(entry: MenuEntry | "-") => Content} */
  const row = (entry) => {
    if (entry === "-") return h("hr");
    const onclick = () => {
      dialog.close();
      entry.run();
    };
    const props = { role: "menuitem", onclick, disabled: entry.disabled };
    return h("button", props, entry.title, entry.keys && h("kbd", { "aria-hidden": true }, showKeys(entry.keys)));
  };
  patch(dialog, h("div", { role: "menu", tabindex: -1 }, entries.map(row)));
  dialog.style.left = `${Math.max(8, Math.min(clientX, innerWidth - dialog.offsetWidth - 8))}px`;
  dialog.style.top = `${Math.max(8, Math.min(clientY, innerHeight - dialog.offsetHeight - 8))}px`;
  dialog.querySelector("div")?.focus();
  dialog.addEventListener("contextmenu", (event) => event.preventDefault());
  dialog.addEventListener("keydown", (event) => {
    const buttons = [...dialog.querySelectorAll("button")].filter((button) => !button.disabled);
    const current = buttons.findIndex((button) => button === document.activeElement);
    const step = listStep(event);
    if (step) buttons.at(current < 0 ? Math.min(step, 0) : (current + step) % buttons.length)?.focus();
  });
}

/**
 * How far a key moves the choice in a list.
 * @param {KeyboardEvent} event
 */
export function listStep(event) {
  const step = isComposing(event) ? 0 : ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? 0);
  if (step) event.preventDefault();
  return step;
}

/**
 * A shortcut such as `Mod+ArrowUp` as this platform writes it.
 * @param {string} keys
 */
export function showKeys(keys) {
  const isMac = navigator.platform.startsWith("Mac");
  /** @type {Record<string, string>} */
  const names = { Mod: isMac ? "⌘" : "Ctrl", ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };
  return keys.replace(/\w+/g, (key) => names[key] ?? key);
}
