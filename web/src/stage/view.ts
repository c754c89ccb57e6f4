/** The camera of the page's one stage. */

import { computed, effect, signal } from "@preact/signals";
import { picture } from "../open/picture";
import { chart, visit } from "../work/history";
import { fitted, moved, toScreen, type Bounds, type Camera, type Point } from "./camera";

export const viewSize = signal<Point>([0, 0]);
/** Null while the whole maze is in view. */
const chosen = signal<Camera | null>(null);

const bounds = computed<Bounds>(() => {
  const world: Point = picture.value
    ? [picture.value.width, picture.value.height]
    : [chart.value?.xs.at(-1) ?? 1, chart.value?.ys.at(-1) ?? 1];
  return { view: viewSize.value, world, corridor: chart.value?.corridor ?? 1 };
});

export const camera = computed(() => chosen.value ?? fitted(bounds.value));

effect(() => {
  if (visit.value) chosen.value = null;
});

export function fit(): void {
  chosen.value = null;
}

export function zoom(factor: number, about?: Point, shift: Point = [0, 0]): void {
  const [width, height] = viewSize.value;
  chosen.value = moved(camera.value, bounds.value, factor, about ?? [width / 2, height / 2], shift);
}

/** Pans just far enough to bring a point of the chart into view. */
export function reveal(point: Point): void {
  const BORDER = 12;
  const at = toScreen(camera.value, point);
  const shift = (axis: 0 | 1) =>
    Math.max(BORDER, Math.min(at[axis], viewSize.value[axis] - BORDER)) - at[axis];
  if (shift(0) || shift(1)) zoom(1, at, [shift(0), shift(1)]);
}
