// Pan and zoom.

/** @typedef {{ x: number, y: number, width: number, height: number }} Rectangle */

const SCALE = { least: 0.1, most: 2.5, mostToFit: 1.2 };
const MARGIN = 28;

/** How far the pointer moves before a press becomes a drag. */
const DRAG_DISTANCE = 5;

/**
 * Follows the pointer from a press until it is let go. `end` is told whether the drag was completed or given up.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} move
 * @param {(isCompleted: boolean) => void} [end] Not called for a plain click.
 */
export function followDrag(press, move, end) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let isDragging = false;
  /** @param {boolean} isCompleted */
  const finish = (isCompleted) => {
    listening.abort();
    if (!isDragging) return;
    addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
    end?.(isCompleted);
  };
  /** @param {PointerEvent} event */
  const onMove = (event) => {
    isDragging ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_DISTANCE;
    if (isDragging) move(event);
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", () => finish(true), options);
  addEventListener("pointercancel", () => finish(false), options);
  addEventListener("keydown", (event) => event.key === "Escape" && finish(false), options);
}

export class Viewport {
  x = 0;
  y = 0;
  scale = 1;

  /** Whether the user has chosen the view, which is then left alone as the tree grows. */
  isChosen = false;

  /**
   * @param {HTMLElement} element
   * @param {() => void} moved
   */
  constructor(element, moved) {
    this.element = element;
    this.moved = moved;
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 16;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    if (event.ctrlKey || event.metaKey) this.zoom(Math.exp(-Math.max(-25, Math.min(25, down)) / 120), event);
    else if (event.shiftKey) this.pan(-(across || down), 0);
    else this.pan(-across, -down);
  }

  /** @param {PointerEvent} press */
  drag(press) {
    let last = press;
    followDrag(press, (event) => {
      this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    });
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    Object.assign(this, { x: this.x + across, y: this.y + down, isChosen: true });
    this.moved();
  }

  /**
   * Puts a point of the tree in the middle.
   * @param {number} x
   * @param {number} y
   */
  centre(x, y) {
    const view = this.visible();
    this.pan((view.x + view.width / 2 - x) * this.scale, (view.y + view.height / 2 - y) * this.scale);
  }

  /**
   * @param {number} factor
   * @param {{ clientX: number, clientY: number }} [pointer] What stays in place; by default the middle.
   */
  zoom(factor, pointer) {
    const { x, y, width, height } = this.visible();
    const fixed = pointer ? this.toTree(pointer) : { x: x + width / 2, y: y + height / 2 };
    const before = this.scale;
    this.scale = Math.max(SCALE.least, Math.min(SCALE.most, before * factor));
    this.pan(fixed.x * (before - this.scale), fixed.y * (before - this.scale));
  }

  /**
   * Shows all of a tree, or its top left corner if that would take a scale under `least`.
   * @param {{ width: number, height: number }} tree
   */
  fit({ width, height }, least = SCALE.least) {
    const { clientWidth, clientHeight } = this.element;
    const most = clientWidth > 1100 ? SCALE.mostToFit : 1;
    this.scale = Math.max(least, Math.min(most, this.scaleFor({ width, height })));
    this.x = Math.max(MARGIN, (clientWidth - width * this.scale) / 2);
    this.y = Math.max(MARGIN, (clientHeight - height * this.scale) / 2);
    this.isChosen = false;
  }

  /** @param {{ width: number, height: number }} tree */
  scaleFor({ width, height }) {
    return Math.min((this.element.clientWidth - 2 * MARGIN) / width, (this.element.clientHeight - 2 * MARGIN) / height);
  }

  /**
   * How far the view has to move to show a rectangle.
   * @param {Rectangle} box
   */
  distanceTo(box) {
    const view = this.visible();
    const margin = MARGIN / 2 / this.scale;
    /** @type {(start: number, size: number, from: number, room: number) => number} */
    const along = (start, size, from, room) =>
      Math.max(from - start + margin, Math.min(0, from + room - start - size - margin)) * this.scale;
    return { x: along(box.x, box.width, view.x, view.width), y: along(box.y, box.height, view.y, view.height) };
  }

  /** @returns {Rectangle} */
  visible() {
    const { x, y, scale, element } = this;
    return { x: -x / scale, y: -y / scale, width: element.clientWidth / scale, height: element.clientHeight / scale };
  }

  /** @param {{ clientX: number, clientY: number }} pointer */
  toTree({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: (clientX - left - this.x) / this.scale, y: (clientY - top - this.y) / this.scale };
  }
}
