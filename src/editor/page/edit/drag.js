// Dragging a node, or an entry of the palette, to its place on the canvas.

/** @import { Box } from "../canvas/layout.js" */
/** @import { Destination } from "../protocol.js" */
/** @import { Item } from "../types.js" */
import { canvas } from "../canvas/canvas.js";
import { followDrag } from "../canvas/viewport.js";
import { hasRoom, isWithin, takesMany } from "../model.js";
import { inTurnForField, state } from "../store.js";

/** @typedef {Destination | { side: "around", target: number }} Drop */
/**
 * @typedef {object} Dragged
 * @property {string} name
 * @property {Item} [node] The one being moved.
 * @property {import("../protocol.js").Children} [takes] The children that a new node takes.
 */

/** How far from a card a drop still finds it. */
const REACH = 48;

/** Within this distance of the canvas's edge, a drag scrolls it. */
const EDGE = 28;

/** @param {{ x: number, y: number }} point */
function nearestBox({ x, y }) {
  /** @type {(box: Box) => number} */
  const distance = (box) =>
    Math.hypot(Math.max(box.x - x, 0, x - box.x - box.width), Math.max(box.y - y, 0, y - box.y - box.height));
  const near = [...canvas.layout.boxes.values()].filter((box) => distance(box) < REACH);
  return near.sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * On a card's middle, a new decorator wraps it; anything else goes inside, or failing that wraps it if it can.
 * The upper and lower edges take a sibling of the card's stack.
 * @param {PointerEvent} event
 * @param {Dragged} dragged
 * @returns {{ drop: Drop, shape: NonNullable<typeof canvas.target> } | undefined}
 */
function aim(event, dragged) {
  const point = canvas.viewport.toTree(event);
  const [first] = canvas.layout.boxes.values();
  const box = canvas.layout.boxes.size === 1 ? first : nearestBox(point);
  const item = state.items.get(Math.abs(box?.card.key ?? 0));
  if (!box || !item || isWithin(item, dragged.node)) return undefined;
  let head = box;
  while (head.isStacked && head.parent) head = head.parent;
  const hasSiblings = box.card.family !== "slot" && takesMany(state.items.get(head.card.key)?.parent);
  const isOnMiddle = !hasSiblings || Math.abs(point.y - box.y - box.height / 2) < box.height / 4;
  if (isOnMiddle && ((hasRoom(item) && dragged.takes !== "one") || box.card.family === "slot")) {
    return { drop: { side: "inside", target: item.id }, shape: { ...box, style: "inside" } };
  }
  if (isOnMiddle && (dragged.takes === "one" || dragged.takes === "many"))
    return { drop: { side: "around", target: item.id }, shape: { ...box, style: "around" } };
  if (!hasSiblings) return undefined;
  const isBefore = point.y < head.y + head.height / 2;
  const shape = { ...head, y: isBefore ? head.y - 8 : head.end + 4, height: 4, style: "between" };
  return { drop: { side: isBefore ? "before" : "after", target: head.card.key }, shape };
}

/**
 * @param {PointerEvent} press
 * @param {Dragged} dragged
 * @param {(drop: Drop) => unknown} land Is given its turn.
 */
export function startDrag(press, dragged, land) {
  const ghost = Object.assign(document.createElement("div"), { className: "ghost" });
  const hints = { before: "", after: "", inside: " → inside", around: " → around" };
  /** @type {Drop | undefined} */
  let drop;
  let timer = 0;
  /** @param {PointerEvent} event */
  const move = (event) => {
    const { left, right, top, bottom } = canvas.element.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    const isOver = x > left && x < right && y > top && y < bottom;
    const aimed = isOver ? aim(event, dragged) : undefined;
    [drop, canvas.target] = [aimed?.drop, aimed?.shape];
    canvas.draw();
    ghost.textContent = dragged.name + (drop ? hints[drop.side] : "");
    ghost.style.translate = `${x + 14}px ${y + 10}px`;
    document.body.append(ghost);
    const [across, down] = [+(x < left + EDGE) - +(x > right - EDGE), +(y < top + EDGE) - +(y > bottom - EDGE)];
    clearTimeout(timer);
    if (!isOver || (!across && !down)) return;
    timer = setTimeout(() => {
      canvas.viewport.pan(across * 20, down * 20);
      move(event);
    }, 40);
  };
  followDrag(press, move, (isCompleted) => {
    clearTimeout(timer);
    ghost.remove();
    canvas.target = undefined;
    canvas.draw();
    const landing = drop;
    if (isCompleted && landing) void inTurnForField(() => land(landing));
  });
}
