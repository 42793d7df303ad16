// The one canvas of the page. It shows whatever scene the mode gives it, and knows nothing of files or edits.

/** @import { Card, Mark } from "./cards.js" */
/** @import { Box } from "./layout.js" */
/** @import { Rectangle } from "./viewport.js" */
import { changed } from "../store.js";
import { byId, h, patch } from "../ui/dom.js";
import { collapsedMark, drawCard } from "./cards.js";
import { foldsAt, pathTo, recallFolds, rememberFolds, summary } from "./folds.js";
import { edgeTo, layOut } from "./layout.js";
import { minimap } from "./minimap.js";
import { Viewport } from "./viewport.js";

/** @typedef {{ shift: boolean, mod: boolean }} Held The keys held during a click. `mod` is Ctrl or ⌘. */

/**
 * @typedef {object} Scene
 * @property {string} name A scene of a name seen before gets its pan, zoom and collapsed cards back.
 * @property {string} [lastingName] Its collapsed cards are stored under this, or else under `name`.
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
  /** @type {Card[]} From a root down to the one branch that is shown, if there is such a branch. */
  focusPath = [];
  /** Whether the user has collapsed or expanded anything. Until then a large tree is summed up afresh. */
  #hasFolds = false;
  /** @type {Map<string, { view: Partial<Viewport>, collapsed: Set<number>, isTall: boolean, focusPath: Card[] }>} */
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
      this.#followRunning();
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
    this.#followRunning();
    this.draw();
  }

  /** Keeps the end of the running path in sight, until the user moves the view. */
  #followRunning() {
    if (!this.scene.hasReasons || this.scene.selection !== undefined || this.viewport.isChosen) return;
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
    const { collapsed, isTall, focusPath } = this;
    this.#views.set(left, { view: { x, y, scale, isChosen }, collapsed, isTall, focusPath });
    const [known, { roots, lastingName = this.scene.name }] = [this.#views.get(this.scene.name), this.scene];
    const stored = recallFolds(lastingName, roots);
    /** @param {Set<number>} folds */
    const fits = (folds) => this.viewport.scaleFor(this.#measure(false, folds)) >= LEAST_READABLE;
    [this.focusPath, this.#hasFolds] = [known?.focusPath ?? [], stored !== undefined];
    this.collapsed = known?.collapsed ?? stored ?? summary(roots, fits);
    this.isTall = known?.isTall ?? this.#isBetterTall();
    this.layout = this.#measure(this.isTall);
    if (known?.view.isChosen) Object.assign(this.viewport, known.view);
    else this.viewport.fit(this.layout, this.scene.leastScale ?? LEAST_READABLE);
  }

  /** @param {boolean} isTall */
  #measure(isTall, collapsed = this.collapsed) {
    this.focusPath = pathTo(this.scene.roots, this.focusPath.at(-1)?.key);
    return layOut(this.#shownRoots(), { collapsed, hasReasons: Boolean(this.scene.hasReasons), isTall });
  }

  #shownRoots() {
    return this.focusPath.length > 0 ? this.focusPath.slice(-1) : this.scene.roots;
  }

  /** Scrolling down is easier than scrolling sideways, so a tree too wide to read opens tall. */
  #isBetterTall() {
    return this.viewport.scaleFor({ width: this.#measure(false).width, height: 0 }) < LEAST_READABLE;
  }

  /** @param {boolean} [isTall] By default, whichever reads better. */
  rearrange(isTall = this.#isBetterTall()) {
    this.isTall = isTall;
    this.#layOut();
    this.viewport.fit(this.layout, this.scene.leastScale ?? LEAST_READABLE);
    // The keys must not act on a node that is out of sight.
    const shown = pathTo(this.scene.roots, this.scene.selection).findLast(({ key }) => this.layout.boxes.has(key));
    if (shown?.key !== this.scene.selection) this.scene.select?.(shown?.key);
    else this.reveal(shown?.key ?? NaN);
    changed();
  }

  /** @param {number} depth */
  collapseTo(depth) {
    foldsAt(this.#shownRoots(), -Infinity).forEach((key) => this.collapsed.delete(key));
    this.collapsed = new Set([
      ...(this.focusPath.length > 0 ? this.collapsed : []),
      ...foldsAt(this.#shownRoots(), depth),
    ]);
    this.#hasFolds = true;
    this.rearrange();
  }

  /** @param {number | undefined} key The branch to show by itself, or nothing for the whole tree. */
  focusOn(key) {
    this.focusPath = pathTo(this.scene.roots, key);
    let card = this.focusPath.at(-1);
    for (; card; card = card.stacks ? card.children[0] : undefined) this.collapsed.delete(card.key);
    this.rearrange();
  }

  /** @param {number} [anchor] The card that stays where it is on the screen. */
  #layOut(anchor = this.#shownRoots()[0]?.key) {
    if (this.#hasFolds) rememberFolds(this.scene.lastingName ?? this.scene.name, this.scene.roots, this.collapsed);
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
    const path = this.layout.boxes.has(key) ? [] : pathTo(this.scene.roots, key);
    if (path.length > 0) {
      if (!path.some((card) => card.key === this.focusPath.at(-1)?.key)) this.focusPath = [];
      for (const above of path.slice(0, -1)) this.collapsed.delete(above.key);
      this.#layOut();
    }
    const box = this.layout.boxes.get(key);
    const { x, y } = box ? this.viewport.distanceTo(box) : { x: 0, y: 0 };
    if (x || y) this.viewport.pan(x, y);
  }

  /**
   * As `reveal`, and near enough to be read. Unless the view is still as it was fitted, the card comes to its middle.
   * @param {number} key
   */
  zoomTo(key) {
    this.reveal(key);
    const box = this.layout.boxes.get(key);
    const isReadable = this.viewport.scale >= LEAST_READABLE;
    if (!box || (isReadable && !this.viewport.isChosen)) return;
    if (!isReadable) this.viewport.scale = 1;
    this.viewport.centre(box.x + box.width / 2, box.y + box.height / 2);
  }

  /** @param {number} key */
  toggle(key) {
    this.#hasFolds = true;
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
        mark: box.hidden ? collapsedMark(box.card, marks) : marks?.get(key),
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
    const world = h("div.world", { key: "world", style, class: hasReasons && "live" }, content);
    patch(this.element, [world, all.length > 0 && minimap(this.layout, this.viewport, marks)]);
    this.element.setAttribute("aria-activedescendant", selection === undefined ? "" : `card${selection}`);
  }
}

/** @param {Event} event */
function keyAt({ target }) {
  const key = target instanceof Element ? target.closest(".card")?.getAttribute("data-key") : undefined;
  return key ? Number(key) : undefined;
}

export const canvas = new Canvas(byId("canvas"));
