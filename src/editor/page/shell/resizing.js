// The edges between the canvas and the panels beside it, which can be dragged. The browser keeps the widths.

import { followDrag } from "../canvas/viewport.js";
import { byId, h } from "../ui/dom.js";

const LEAST = { left: 160, right: 280 };
const KEY_STEP = 24;

/**
 * @param {"left" | "right"} side
 * @param {number} [width] Without it, the panel has its usual one.
 */
function setWidth(side, width) {
  const value = width ? `clamp(${LEAST[side]}px, ${Math.round(width)}px, 40vw)` : "";
  document.body.style.setProperty(`--${side}`, value);
  localStorage.setItem(`width ${side}`, String(width ?? ""));
}

/** @param {"left" | "right"} side */
function edge(side) {
  setWidth(side, Number(localStorage.getItem(`width ${side}`)) || undefined);
  const outwards = side === "left" ? 1 : -1;
  /** @param {PointerEvent} press */
  const onpointerdown = (press) => {
    const width = byId(side).offsetWidth;
    press.preventDefault();
    followDrag(press, ({ clientX }) => setWidth(side, Math.max(1, width + (clientX - press.clientX) * outwards)));
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const step = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[event.key];
    if (!step) return;
    event.preventDefault();
    setWidth(side, byId(side).offsetWidth + step * outwards);
  };
  const about = { role: "separator", "aria-label": `Width of the ${side} panel`, tabindex: 0, class: side };
  return h("div.edge", { ...about, onpointerdown, onkeydown, ondblclick: () => setWidth(side) });
}

export const edges = () => [edge("left"), edge("right")];
