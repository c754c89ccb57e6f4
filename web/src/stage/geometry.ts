/** Between a chart's points and its squares. */

import type { Chart, Square } from "../engine/types";
import type { Point } from "./camera";

/** The last index whose value is at most `value`, or -1. */
export function lastAtMost(sorted: Float32Array, value: number): number {
  let [low, high] = [-1, sorted.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) <= value) low = middle;
    else high = middle;
  }
  return low;
}

/** The row or column at a place, or the nearest. */
export function indexAt(cuts: Float32Array, place: number): number {
  return Math.max(0, Math.min(lastAtMost(cuts, place), cuts.length - 2));
}

export function squareAt({ xs, ys }: Chart, [x, y]: Point): Square {
  return [indexAt(ys, y), indexAt(xs, x)];
}

export function middle(cuts: Float32Array, index: number): number {
  return ((cuts[index] ?? 0) + (cuts[index + 1] ?? 0)) / 2;
}

export function centreOf({ xs, ys }: Chart, [row, col]: Square): Point {
  return [middle(xs, col), middle(ys, row)];
}

export function apart(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
