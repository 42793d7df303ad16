// Keeps keys that were meant for a field from acting on the tree.

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement & { type: "text" }}
 */
export function isTextField(target) {
  return target instanceof HTMLInputElement && target.type === "text";
}

/**
 * @param {EventTarget | null} target
 * @returns {target is (HTMLInputElement & { type: "text" }) | HTMLTextAreaElement}
 */
export const holdsText = (target) => isTextField(target) || target instanceof HTMLTextAreaElement;

/** @type {EventTarget | null} */
let lastFocused = null;
addEventListener("focusin", (event) => (lastFocused = event.target));
addEventListener("pointerdown", () => (lastFocused = null));

/**
 * The control that the user thinks a key goes to: the one with the focus, or a field that was removed while it had it.
 * @param {Event} event
 */
export function intendedTarget({ target }) {
  return /** @type {HTMLElement} */ (target === document.body && isLost(lastFocused) ? lastFocused : target);
}

/** @type {(target: EventTarget | null) => boolean} */
const isLost = (target) =>
  target instanceof Element &&
  target.matches("input, select, textarea") &&
  (!target.isConnected || target.matches(":disabled"));

/**
 * Makes a field hand in what it holds, as leaving it would, and leaves the caret where it is.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export function handIn(input) {
  const { selectionStart, selectionEnd } = input;
  input.blur();
  input.focus();
  input.setSelectionRange(selectionStart, selectionEnd);
}

/**
 * The props of a bar whose buttons leave the focus where it is, as their shortcuts do.
 * @type {{ onmousedown: (event: MouseEvent) => void }}
 */
export const keepsFocus = {
  onmousedown(event) {
    event.preventDefault();
    if (holdsText(document.activeElement)) handIn(document.activeElement);
  },
};

/** @type {KeyboardEvent[]} */
const heldKeys = [];
let holds = 0;

/**
 * Holds back the keyboard during work that ends by putting the caret somewhere, and then types what was held there.
 * @template T
 * @param {() => Promise<T>} work Gives `undefined` if it failed. The keys then have no place to go, and are dropped.
 */
export async function holdingKeys(work) {
  holds++;
  const result = await work();
  if (result === undefined) heldKeys.length = 0;
  if (--holds === 0) heldKeys.splice(0).forEach(replay);
  return result;
}

/** @param {KeyboardEvent} event */
function holdKey(event) {
  // Saving and undoing must keep their order with the text. Other shortcuts are left to the browser.
  const isHeld = event.ctrlKey || event.metaKey ? /^[syz]$/i.test(event.key) : !/^F\d+$/.test(event.key);
  if (holds === 0 || !isHeld) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  heldKeys.push(event);
}
addEventListener("keydown", holdKey, { capture: true });

/** @param {KeyboardEvent} event */
function replay(event) {
  const target = document.activeElement ?? document.body;
  const isLeftToField = target.dispatchEvent(new KeyboardEvent("keydown", event)) && holdsText(target);
  if (!isLeftToField || event.ctrlKey || event.metaKey) return;
  // Unlike setting the value, these fire the events that typing does.
  if ([...event.key].length === 1) document.execCommand("insertText", false, event.key);
  else if (event.key === "Backspace") document.execCommand("delete");
}

/**
 * A click handler that ignores the second click of a double click, for buttons that add or delete.
 * @param {(event: MouseEvent) => unknown} handle
 */
export const singleClick = (handle) => (/** @type {MouseEvent} */ event) => event.detail <= 1 && handle(event);
