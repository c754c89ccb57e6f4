/** Fingers, a mouse and its wheel: one pointer drags, and two pinch and pan. */

import type { Point } from "./camera";
import { apart } from "./geometry";

/** What one pointer does from when it goes down. All points are on the screen. */
export interface Drag {
  /** Without this, the pointer pans. */
  move?: (to: Point) => void;
  /** It is let go, having moved. */
  drop?: () => void;
  /** It is let go near where it began. */
  tap?: () => void;
}

export interface Handlers {
  begin(at: Point): Drag;
  zoom(factor: number, about: Point, shift: Point): void;
}

/** A finger wobbles by a few pixels in a tap. */
const WOBBLE = 5;
const ZOOM_A_WHEEL_PIXEL = 0.002;

/** Listens on `element` until `signal` aborts. */
export function listen(element: HTMLElement, handlers: Handlers, signal: AbortSignal): void {
  const pointers = new Map<number, Point>();
  let dragging: { drag: Drag; from: Point; hasMoved: boolean } | null = null;
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  const down = (event: PointerEvent) => {
    const at = pointOf(event);
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    const drag = pointers.size === 1 && event.button === 0 ? handlers.begin(at) : null;
    dragging = drag && { drag, from: at, hasMoved: false };
  };
  const move = (event: PointerEvent) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      handlers.zoom(apart(to, other) / (apart(from, other) || 1), other, [0, 0]);
      // A pinch turns about the finger that is still, so only a sideways move is left to pan by.
      const stretch = apart(to, other) / (apart(from, other) || 1);
      const slid = (axis: 0 | 1) =>
        (to[axis] - other[axis] - (from[axis] - other[axis]) * stretch) / 2;
      handlers.zoom(1, other, [slid(0), slid(1)]);
      return;
    }
    if (dragging) dragging.hasMoved ||= apart(dragging.from, to) > WOBBLE;
    if (!dragging?.drag.move) handlers.zoom(1, to, [to[0] - from[0], to[1] - from[1]]);
    else if (dragging.hasMoved) dragging.drag.move(to);
  };
  const up = (event: PointerEvent) => {
    pointers.delete(event.pointerId);
    if (event.type === "pointerup") dragging?.drag[dragging.hasMoved ? "drop" : "tap"]?.();
    dragging = null;
  };
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
    handlers.zoom(
      Math.exp(-pixels * ZOOM_A_WHEEL_PIXEL * (event.ctrlKey ? 5 : 1)),
      pointOf(event),
      [0, 0],
    );
  };

  element.addEventListener("pointerdown", down, { signal });
  element.addEventListener("pointermove", move, { signal });
  element.addEventListener("pointerup", up, { signal });
  element.addEventListener("pointercancel", up, { signal });
  element.addEventListener("wheel", wheel, { signal, passive: false });
}
