// Places cards from left to right, with children from top to bottom in the order they are tried.
// A decorator stands on top of its child, in a stack, so that only choices use up width.
// The tall layout, for narrow windows and deep trees, indents children under their parent instead.

/**
 * @typedef {object} Card
 * @property {number} key Names it in marks, selection and events.
 * @property {string} kind The main name, or what the file has if there is no such kind.
 * @property {string} family Gives the colour. "slot" is a place for a node that is missing.
 * @property {string} word The first line begins with this,
 * @property {string} code and ends with this in a fixed-width font.
 * @property {string} detail The second line.
 * @property {boolean} stacks Whether its only child stands under it, and not beside it.
 * @property {Card[]} children
 * @property {string} [id] The node's own, which the search finds.
 * @property {string} [remark]
 * @property {boolean} [isDisabled]
 * @property {boolean} [hasLink]
 */

/**
 * @typedef {object} Box
 * @property {Card} card
 * @property {Box | undefined} parent
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} depth
 * @property {number} column
 * @property {number} end Where a sibling after its stack would begin.
 * @property {number} hidden How many cards are collapsed into it.
 * @property {boolean} isStacked Whether it stands under its parent.
 * @property {boolean} isDisabled
 */

/**
 * A stack, and all to its right. `top` and `offset` are from the top of its own band and of its parent's.
 * @typedef {{ stack: Box[], children: Band[], width: number, height: number, top: number, offset: number }} Band
 */

const LINE = 13;
const INDENT = 16;
const GAP = { stack: 5, sibling: 12, column: 44, indent: 44 };
const WIDTH = { least: 112, withReasons: 180, most: 330 };

/** An expression of more characters than this is likely to need two lines for its values. */
const LONG_EXPRESSION = 16;

/** A parent stays this near its first child, so that a large tree opens with its root in sight. */
const MOST_DROP = 240;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
const style = getComputedStyle(document.documentElement);

/** @param {string} font */
function measurer(font) {
  /** @type {Map<string, number>} */
  const known = new Map([["", 0]]);
  return (/** @type {string} */ text) => {
    if (!known.has(text)) {
      if (ruler.font !== font) ruler.font = font;
      known.set(text, Math.ceil(ruler.measureText(text).width) + 7);
    }
    return known.get(text) ?? 0;
  };
}

const wordWidth = measurer(`600 13px ${style.getPropertyValue("--sans")}`);
const codeWidth = measurer(`12px ${style.getPropertyValue("--mono")}`);
const detailWidth = measurer(`11px ${style.getPropertyValue("--sans")}`);

/** @type {(card: Card) => number} */
const countBelow = (card) => card.children.reduce((sum, child) => sum + 1 + countBelow(child), 0);

/** @type {(card: Card) => string[]} */
const doings = (card) =>
  card.kind === "Action" || card.kind === "SubTree" ? [card.word] : card.children.flatMap(doings);

/** @type {(card: Card) => Card} A collapsed card names the actions and subtrees in it. */
const summed = (card) => ({ ...card, detail: [...new Set(card.children.flatMap(doings))].join(", ") || card.detail });

/**
 * @param {Card[]} roots
 * @param {{ collapsed: Set<number>, hasReasons: boolean, isTall: boolean }} options
 */
export function layOut(roots, { collapsed, hasReasons, isTall }) {
  /** @type {Map<number, Box>} */
  const boxes = new Map();

  /** @type {(card: Card, parent: Box | undefined, isStacked: boolean) => Box} */
  const makeBox = (whole, parent, isStacked) => {
    const card = collapsed.has(whole.key) ? summed(whole) : whole;
    const text = Math.max(wordWidth(card.word) + codeWidth(card.code), detailWidth(card.detail));
    const wanted = 44 + text + (card.remark ? 20 : 0) + (card.hasLink ? 24 : 0);
    const reasonLines = !hasReasons ? 0 : card.family === "question" && card.code.length > LONG_EXPRESSION ? 2 : 1;
    const box = {
      card,
      parent,
      isStacked,
      x: isStacked && parent ? parent.x + INDENT : 0,
      y: isStacked && parent ? parent.y + parent.height + GAP.stack : 0,
      width: Math.max(
        hasReasons && card.family !== "composite" ? WIDTH.withReasons : WIDTH.least,
        Math.min(wanted, WIDTH.most),
      ),
      height: 34 + (card.detail ? LINE : 0) + reasonLines * LINE,
      depth: (parent?.depth ?? 0) + 1,
      column: (parent?.column ?? 0) + (isStacked || isTall ? 0 : 1),
      end: 0,
      hidden: collapsed.has(card.key) ? countBelow(card) : 0,
      isDisabled: Boolean(card.isDisabled || parent?.isDisabled),
    };
    boxes.set(card.key, box);
    return box;
  };

  /** @type {(card: Card, parent?: Box) => Band} */
  const makeBand = (card, parent) => {
    let last = makeBox(card, parent, false);
    const stack = [last];
    while (last.card.stacks && last.card.children.length === 1 && !last.hidden) {
      stack.push((last = makeBox(last.card.children[0], last, true)));
    }
    const children = last.hidden ? [] : last.card.children.map((child) => makeBand(child, last));
    return isTall ? arrangeBelow(stack, children) : arrangeBeside(stack, children);
  };

  const bands = roots.map((root) => makeBand(root));
  const height = pile(bands);
  return { boxes, width: place(bands, 0, 0, isTall), height };
}

/**
 * Puts bands one under another, and gives their height.
 * @param {Band[]} bands
 */
function pile(bands) {
  const end = bands.reduce((offset, band) => (band.offset = offset) + band.height + GAP.sibling, 0);
  return Math.max(0, end - GAP.sibling);
}

/**
 * @param {Box[]} stack
 * @param {Band[]} children
 * @returns {Band}
 */
function arrangeBeside(stack, children) {
  const last = stack[stack.length - 1];
  const width = Math.max(...stack.map((box) => box.x + box.width));
  const below = pile(children);
  /** @type {(band: Band | undefined) => number} */
  const entry = (band) => (band ? band.offset + band.top + band.stack[0].height / 2 : 0);
  const middle = Math.min((entry(children[0]) + entry(children.at(-1))) / 2, entry(children[0]) + MOST_DROP);
  const top = Math.round(middle - last.y - last.height / 2);
  const lift = Math.max(0, -top);
  for (const child of children) child.offset += lift;
  const height = Math.max(top + last.y + last.height, below) + lift;
  return { stack, children, width, height, top: top + lift, offset: 0 };
}

/**
 * @param {Box[]} stack
 * @param {Band[]} children
 * @returns {Band}
 */
function arrangeBelow(stack, children) {
  const last = stack[stack.length - 1];
  const start = last.y + last.height + (children.length > 0 ? GAP.sibling : 0);
  const height = start + pile(children);
  for (const child of children) child.offset += start;
  return { stack, children, width: Math.max(...stack.map((box) => box.x + box.width)), height, top: 0, offset: 0 };
}

/**
 * Gives siblings their final places and one width, and returns the right edge of all that they hold.
 * @param {Band[]} bands
 * @param {number} x
 * @param {number} y
 * @param {boolean} isTall
 * @returns {number}
 */
function place(bands, x, y, isTall) {
  const width = bands.reduce((widest, band) => Math.max(widest, band.width), 0);
  let right = x + width;
  for (const { stack, children, top, offset, height } of bands) {
    for (const box of stack) Object.assign(box, { width: width - box.x, x: x + box.x, y: y + offset + top + box.y });
    const last = stack[stack.length - 1];
    stack[0].end = isTall ? y + offset + height : last.y + last.height;
    const next = isTall ? last.x + GAP.indent : x + width + GAP.column;
    if (children.length > 0) right = Math.max(right, place(children, next, y + offset, isTall));
  }
  return right;
}

/**
 * The line from a box's parent to it, as an SVG path.
 * @param {Box} box
 */
export function edgeTo({ parent, x, y, height, isStacked }) {
  if (!parent) return "";
  const to = y + height / 2;
  const stem = parent.x + (isStacked ? INDENT / 2 : 18);
  if (x < parent.x + parent.width) return `M${stem} ${parent.y + parent.height}V${to - 6}q0 6 6 6H${x}`;
  const from = parent.y + parent.height / 2;
  const turn = x - GAP.column / 2 + 4;
  const bend = Math.max(-8, Math.min(8, (to - from) / 2));
  const radius = Math.abs(bend);
  const leaving = `M${parent.x + parent.width} ${from}H${turn - radius}q${radius} 0 ${radius} ${bend}`;
  return `${leaving}V${to - bend}q0 ${bend} ${radius} ${bend}H${x}`;
}
