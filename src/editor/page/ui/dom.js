// Panels are functions from the state to a description, which `patch` applies without disturbing focus or typing.
// Text only ever becomes text nodes: nothing in the page parses markup.

/** @typedef {Record<string, any>} Props Attributes, `on...` listeners, `style` as an object, `value`, `checked` and `key`. */
/** @typedef {{ tag: string, props: Props, children: (View | string)[] }} View */
/** @typedef {View | string | number | false | null | undefined | Contents} Content */
/** @typedef {Content[]} Contents */

const SVG_TAGS = new Set(["svg", "path", "rect", "g", "line", "circle"]);

/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag with classes, as in `button.primary`.
 * @param {Props} [props]
 * @param {Contents} children
 * @returns {View}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || undefined }, children: flatten(children) };
}

/** @type {(content: Content) => (View | string)[]} */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  return typeof content === "number" ? [String(content)] : content ? [content] : [];
}

/** @type {(view: View | string | undefined) => string} */
const identity = (view) => (typeof view === "object" ? `${view.tag}#${view.props.key ?? view.props.class}` : "text");

/**
 * Makes the children of `parent` match `content`, reusing those of the same tag and key, or else class.
 * @param {Element} parent
 * @param {Content} content
 */
export function patch(parent, content) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const name = identity(drawn.get(node));
    if (!spare.get(name)?.push(node)) spare.set(name, [node]);
  }
  const nodes = flatten(content).map((view) => update(spare.get(identity(view))?.shift(), view));
  for (const unused of spare.values()) for (const node of unused) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {ChildNode | undefined} node
 * @param {View | string} view
 * @returns {ChildNode}
 */
function update(node, view) {
  if (typeof view === "string") {
    if (node && node.nodeValue !== view) node.nodeValue = view;
    return node ?? document.createTextNode(view);
  }
  const space = SVG_TAGS.has(view.tag) ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml";
  const element = /** @type {HTMLInputElement} */ (node ?? document.createElementNS(space, view.tag));
  const before = drawn.get(element);
  if (before === view) return element;
  drawn.set(element, view);
  patch(element, view.children);
  for (const name in { ...before?.props, ...view.props }) assign(element, name, view.props[name], before?.props[name]);
  return element;
}

/**
 * @param {HTMLInputElement} element
 * @param {string} name
 * @param {any} value
 * @param {any} before
 */
function assign(element, name, value, before) {
  if (name === "value" && element === document.activeElement && ["text", "textarea"].includes(element.type)) {
    updateFocused(element, value ?? "", before ?? "");
  } else if (name === "value" || name === "checked") {
    if (element[name] !== value) Object.assign(element, { [name]: value });
  } else if (value === before || name === "key") {
    return;
  } else if (name.startsWith("on")) {
    element.removeEventListener(name.slice(2), before);
    element.addEventListener(name.slice(2), value);
  } else if (name === "style") {
    for (const key in { ...before, ...value }) element.style.setProperty(key, value?.[key] ?? null);
  } else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, String(value));
  }
}

let isComposingNow = false;
addEventListener("compositionstart", () => (isComposingNow = true), { capture: true });
for (const type of ["compositionend", "focusout"])
  addEventListener(type, () => (isComposingNow = false), { capture: true });

/** Whether an input method is showing an unfinished word. */
export const isComposingText = () => isComposingNow && Boolean(document.activeElement?.matches("input, textarea"));

/**
 * A field with the caret takes a new value too, unless it holds typing that has not been handed in.
 * One marked `data-bound` hands in every key, and its `value` includes that typing.
 * @param {HTMLInputElement} input
 * @param {string} value
 * @param {string} before
 */
function updateFocused(input, value, before) {
  const { value: shown, selectionStart, selectionEnd } = input;
  if (shown === value || isComposingNow || !(input.hasAttribute("data-bound") || shown === before)) return;
  input.value = value;
  const place = (/** @type {number | null} */ offset) => (offset === shown.length ? value.length : offset);
  input.setSelectionRange(place(selectionStart), place(selectionEnd));
}

/**
 * Drops the typing that a field has not handed in.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export function resetField(input) {
  input.value = drawn.get(input)?.props.value ?? input.value;
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(event: Event) => HTMLInputElement} */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/**
 * Whether a key belongs to an input method, which uses Enter and the arrows for its own choices.
 * Safari reports the last such key only by its code.
 * @type {(event: KeyboardEvent) => boolean}
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** @type {(text: string) => Content} What it has in backticks becomes code. */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));

/** @type {(message: string) => Content} A message as a sentence. */
export const prose = (message) => withCode(message.charAt(0).toUpperCase() + message.slice(1));

/**
 * Puts the caret in the first field that a selector finds, with its text selected. Gives whether there was one.
 * @param {string} selector
 */
export function focusField(selector) {
  const field = document.querySelector(selector);
  if (field instanceof HTMLElement) field.focus();
  if (field instanceof HTMLInputElement) field.select();
  return field !== null;
}
