// The whole tree in small, while some of it is out of sight. A click or a drag on it moves the view.

/** @import { Mark } from "./cards.js" */
/** @import { Box } from "./layout.js" */
/** @import { Viewport } from "./viewport.js" */
import { h } from "../ui/dom.js";
import { followDrag } from "./viewport.js";

/** @typedef {{ boxes: Map<number, Box>, width: number, height: number }} Layout */

const MOST = { width: 120, height: 200 };

/** A tall tree is stretched to this width, or it would be a line. */
const LEAST_WIDTH = 56;

/** @type {(boxes: Box[]) => string} */
const outline = (boxes) => boxes.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");

/** @type {WeakMap<Layout, import("../ui/dom.js").View[]>} */
const drawn = new WeakMap();

/** @param {Layout} layout */
function shapes(layout) {
  const families = () => [...Map.groupBy(layout.boxes.values(), (box) => box.card.family)];
  const paths = drawn.get(layout) ?? families().map(([name, boxes]) => h("path", { class: name, d: outline(boxes) }));
  drawn.set(layout, paths);
  return paths;
}

/**
 * @param {Layout} layout
 * @param {Viewport} viewport
 * @param {Map<number, Mark> | undefined} marks
 */
export function minimap(layout, viewport, marks) {
  const [{ width, height }, view] = [layout, viewport.visible()];
  const isInSight = view.x <= 0 && view.y <= 0 && view.x + view.width >= width && view.y + view.height >= height;
  if (isInSight || viewport.scaleFor(layout) * 1.3 > viewport.scale) return undefined;
  /** @param {PointerEvent} press */
  const onpointerdown = (press) => {
    const frame = /** @type {Element} */ (press.currentTarget).getBoundingClientRect();
    /** @type {(offset: number, size: number) => number} */
    const share = (offset, size) => Math.max(0, Math.min(1, offset / size));
    /** @param {PointerEvent} event */
    const move = ({ clientX, clientY }) =>
      viewport.centre(share(clientX - frame.x, frame.width) * width, share(clientY - frame.y, frame.height) * height);
    press.stopPropagation();
    move(press);
    followDrag(press, move);
  };
  const scale = Math.min(MOST.width / width, MOST.height / height);
  const style = { width: `${Math.max(LEAST_WIDTH, width * scale)}px`, height: `${height * scale}px` };
  const props = { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", style, "aria-label": "Minimap" };
  /** @type {(name: string, fits: (mark: Mark) => unknown) => import("../ui/dom.js").View} */
  const marked = (name, fits) => {
    const boxes = [...(marks ?? [])].flatMap(([key, mark]) => (fits(mark) ? (layout.boxes.get(key) ?? []) : []));
    return h("path.marked", { class: name, d: outline(boxes) });
  };
  return h(
    "svg.minimap",
    { ...props, onpointerdown, onclick: (/** @type {Event} */ event) => event.stopPropagation() },
    shapes(layout),
    marked("running", (mark) => mark.status === "running"),
    marked("error", (mark) => mark.severity === "error"),
    h("rect", view),
  );
}
