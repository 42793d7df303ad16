// The one canvas of the page. It shows whatever scene the mode gives it, and knows nothing of files or edits.

/** @import { Card, Mark } from "./cards.js" */
/** @import { Box } from "./layout.js" */
/** @import { Rectangle } from "./viewport.js" */
import { changed } from "../store.js";
import { byId, h, patch } from "../ui/dom.js";
import { drawCard } from "./cards.js";
import { edgeTo, layOut } from "./layout.js";
import { Viewport } from "./viewport.js";

/** @typedef {{ shift: boolean, mod: boolean }} Held The keys held during a click. `mod` is Ctrl or ⌘. */

/**
 * @typedef {object} Scene
 * @property {string} name A scene of a name seen before gets its pan, zoom and collapsed cards back.
 * @property {Card[]} roots Laid out again only when this is another array.
 * @property {Map<number, Mark>} [marks] By key.
 * @property {boolean} [hasReasons] Leaves a line on each card for its mark's reason, and dims those with no status.
 * @property {number} [leastScale] How small it may be drawn in order to open whole.
 * @property {number} [selection]
 * @property {(key: number | undefined, held?: Held) => void} [select] Only a click on a card gives `held`.
 * @property {(key: number) => void} [openRemark] On a click on the sign of a card's remark.
 * @property {(key: number) => void} [activate] On a double click, or a click on a slot or a link.
 * @property {(key: number | undefined, event: MouseEvent) => void} [showMenu]
 * @property {(key: number, press: PointerEvent) => void} [drag] Without it, dragging a card pans.
 */

/** Below this scale text is hard to read, so a large tree opens at its top instead. */
const LEAST_READABLE = 0.75;

/** Below this scale no text can be read, and cards are plain blocks of colour. */
const LEAST_DETAILED = 0.3;

/** Past this many cards, only those in sight are in the page. */
const MOST_DRAWN = 200;

class Canvas {
  /** @type {Scene} */
  scene = { name: "", roots: [] };
  /** @type {ReturnType<typeof layOut>} */
  layout = { boxes: new Map(), width: 0, height: 0 };
  /** @type {Set<number>} */
  collapsed = new Set();
  /** @type {Set<number>} What the search has found. */
  found = new Set();
  /** @type {(Rectangle & { style: string }) | undefined} Where a drag would land. */
  target;
  isTall = false;
  /** @type {Map<string, { view: Partial<Viewport>, collapsed: Set<number>, isTall: boolean }>} */
  #views = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.viewport = new Viewport(element, () => this.draw());
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("dblclick", (event) => this.#click(event));
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      const key = keyAt(event);
      if (key !== undefined && !this.#isSelected(key)) this.scene.select?.(key);
      this.scene.showMenu?.(key, event);
    });
    new ResizeObserver(() => {
      if (!this.viewport.isChosen) this.viewport.fit(this.layout, this.scene.leastScale ?? LEAST_READABLE);
      this.draw();
    }).observe(element);
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.scene;
    this.scene = scene;
    if (scene.name !== before.name) this.#changeScene(before.name);
    else if (scene.roots !== before.roots) this.#layOut(before.selection);
    if (scene.selection !== undefined && (scene.selection !== before.selection || scene.roots !== before.roots)) {
      this.reveal(scene.selection);
    }
    if (scene.hasReasons && scene.selection === undefined && !this.viewport.isChosen) this.#followRunning();
    this.draw();
  }

  /** Keeps the end of the running path in sight, until the user moves the view. */
  #followRunning() {
    const box = [...this.layout.boxes.values()].findLast(
      ({ card }) => this.scene.marks?.get(card.key)?.status === "running",
    );
    const { x, y } = box ? this.viewport.distanceTo(box) : { x: 0, y: 0 };
    this.viewport.x += x;
    this.viewport.y += y;
  }

  /** @param {string} left */
  #changeScene(left) {
    const { x, y, scale, isChosen } = this.viewport;
    this.#views.set(left, { view: { x, y, scale, isChosen }, collapsed: this.collapsed, isTall: this.isTall });
    const known = this.#views.get(this.scene.name);
    this.collapsed = known?.collapsed ?? new Set();
    this.isTall = known?.isTall ?? this.#isBetterTall();
    this.layout = this.#measure(this.isTall);
    if (known?.view.isChosen) Object.assign(this.viewport, known.view);
    else this.viewport.fit(this.layout, this.scene.leastScale ?? LEAST_READABLE);
  }

  /** @param {boolean} isTall */
  #measure(isTall) {
    return layOut(this.scene.roots, { collapsed: this.collapsed, hasReasons: Boolean(this.scene.hasReasons), isTall });
  }

  /** Scrolling down is easier than scrolling sideways, so a tree too wide to read opens tall. */
  #isBetterTall() {
    return this.viewport.scaleFor({ width: this.#measure(false).width, height: 0 }) < LEAST_READABLE;
  }

  switchLayout() {
    this.isTall = !this.isTall;
    this.layout = this.#measure(this.isTall);
    this.viewport.fit(this.layout, this.scene.leastScale ?? LEAST_READABLE);
    this.reveal(this.scene.selection ?? NaN);
    changed();
  }

  /** @param {number} [anchor] The card that stays where it is on the screen. */
  #layOut(anchor = this.scene.roots[0]?.key) {
    const [from, { height }] = [this.layout.boxes.get(anchor), this.layout];
    this.layout = this.#measure(this.isTall);
    const to = this.layout.boxes.get(anchor);
    if (from && to) this.viewport.y += (from.y - to.y) * this.viewport.scale;
    // Typing only widens a card, and the tree should not slide about with every letter.
    const view = this.viewport.visible();
    const hasOutgrown = this.layout.height !== height || this.layout.width > view.x + view.width;
    if (hasOutgrown && !this.viewport.isChosen) this.viewport.fit(this.layout, this.scene.leastScale ?? LEAST_READABLE);
  }

  fit() {
    this.viewport.fit(this.layout);
    this.viewport.isChosen = this.viewport.scale < LEAST_READABLE;
    this.draw();
  }

  /**
   * Brings a card into sight, expanding what hides it.
   * @param {number} key
   */
  reveal(key) {
    /** @type {(card: Card) => boolean} */
    const expand = (card) =>
      card.key === key || (card.children.some(expand) && (this.collapsed.delete(card.key), true));
    if (!this.layout.boxes.has(key) && this.scene.roots.some(expand)) this.#layOut();
    const box = this.layout.boxes.get(key);
    const { x, y } = box ? this.viewport.distanceTo(box) : { x: 0, y: 0 };
    if (x || y) this.viewport.pan(x, y);
  }

  /** @param {number} key */
  toggle(key) {
    if (!this.collapsed.delete(key) && this.layout.boxes.get(key)?.card.children.length) this.collapsed.add(key);
    this.#layOut(key);
    // The keys must not act on a node that is out of sight.
    const { selection } = this.scene;
    if (selection !== undefined && !this.layout.boxes.has(selection)) this.scene.select?.(key);
    changed();
  }

  /** @param {number} key */
  #isSelected(key) {
    return key === this.scene.selection || Boolean(this.scene.marks?.get(key)?.isAlsoSelected);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const key = keyAt(event);
    if (event.button === 0 && key !== undefined && this.scene.drag) this.scene.drag(key, event);
    else if (event.button !== 2) this.viewport.drag(event);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const key = keyAt(event);
    const isDouble = event.type === "dblclick";
    const on = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
    const held = { shift: event.shiftKey, mod: event.ctrlKey || event.metaKey };
    if (held.shift || held.mod) void (key === undefined || isDouble || this.scene.select?.(key, held));
    else if (key === undefined) this.scene.select?.(undefined);
    else if (on(".remark") && this.scene.openRemark) void (isDouble || this.scene.openRemark(key));
    else if (on(".fold")) void (isDouble || this.toggle(key));
    else if (on(".slot, .link") ? !isDouble : isDouble) this.scene.activate?.(key);
    else this.scene.select?.(key, held);
  }

  draw() {
    const { x, y, scale } = this.viewport;
    const { marks, selection, hasReasons = false } = this.scene;
    const view = this.viewport.visible();
    const all = [...this.layout.boxes.values()];
    /** @type {(a: Box, b?: Box) => boolean} */
    const inSight = (a, b = a) =>
      all.length <= MOST_DRAWN ||
      (Math.max(a.y + a.height, b.y + b.height) > view.y && Math.min(a.y, b.y) < view.y + view.height);
    const linked = all.filter((box) => inSight(box, box.parent));
    /** @type {(status: string | undefined) => import("../ui/dom.js").View} */
    const edges = (status) => {
      const boxes = status ? linked.filter((box) => marks?.get(box.card.key)?.status === status) : linked;
      return h("path", { class: status, d: boxes.map(edgeTo).join("") });
    };
    /** @param {Box} box */
    const card = (box) => {
      const { key } = box.card;
      return drawCard(box, {
        mark: marks?.get(key),
        isSelected: key === selection,
        isFound: this.found.has(key),
        hasReasons,
        isDistant: scale < LEAST_DETAILED,
      });
    };
    const { target } = this;
    const frame = target && {
      translate: `${target.x}px ${target.y}px`,
      width: `${target.width}px`,
      height: `${target.height}px`,
    };
    const content = [
      h("svg.edges", {}, [undefined, "success", "running"].map(edges)),
      all.filter((box) => inSight(box) || box.card.key === selection).map(card),
      target && h("div.target", { class: target.style, style: frame }),
    ];
    const style = { transform: `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})` };
    patch(this.element, h("div.world", { key: "world", style, class: hasReasons && "live" }, content));
    this.element.setAttribute("aria-activedescendant", selection === undefined ? "" : `card${selection}`);
  }
}

/** @param {Event} event */
function keyAt({ target }) {
  const key = target instanceof Element ? target.closest(".card")?.getAttribute("data-key") : undefined;
  return key ? Number(key) : undefined;
}

export const canvas = new Canvas(byId("canvas"));
