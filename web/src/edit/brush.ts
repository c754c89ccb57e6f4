/** Which squares a pointer touches. The library decides which of them can change. */

import type { Chart, Maze, Square } from "../engine/types";
import type { Point } from "../stage/camera";
import { apart, centreOf, squareAt } from "../stage/geometry";

/** In corridors: the radius of the brush on a traced picture, and how near a thin wall's middle a stroke must come. */
const RADIUS = 0.2;
const REACH = 0.3;
const SAMPLES_A_CORRIDOR = 8;

/** The thin wall, standing or not, whose middle is nearest. Each has an odd row or column, but not both. */
function nearestWall(chart: Chart, point: Point): Square {
  const [row, col] = squareAt(chart, point);
  if ((row + col) % 2 === 1) return [row, col];
  const around: Square[] = [
    [row - 1, col],
    [row, col + 1],
    [row + 1, col],
    [row, col - 1],
  ];
  const off = (square: Square) =>
    Math.min(...square) < 0 ? Infinity : apart(centreOf(chart, square), point);
  return around.reduce((best, square) => (off(square) < off(best) ? square : best));
}

function isOver({ xs, ys, corridor }: Chart, [x, y]: Point): boolean {
  const within = (cuts: Float32Array, at: number) =>
    at > (cuts[0] ?? 0) - REACH * corridor && at < (cuts.at(-1) ?? 0) + REACH * corridor;
  return within(xs, x) && within(ys, y);
}

export function tapped(maze: Maze, chart: Chart, point: Point): Square[] {
  if (!isOver(chart, point)) return [];
  if (maze.unit === "cells") return [nearestWall(chart, point)];
  const [row, col] = squareAt(chart, point);
  const radius = maze.unit === "pixels" ? Math.ceil(RADIUS * chart.corridor) : 0;
  const squares: Square[] = [];
  for (let down = Math.max(-radius, -row); down <= radius; down++) {
    for (let across = Math.max(-radius, -col); across <= radius; across++) {
      if (Math.hypot(down, across) <= radius) squares.push([row + down, col + across]);
    }
  }
  return squares;
}

export function stroked(maze: Maze, chart: Chart, from: Point, to: Point): Square[] {
  const samples = Math.ceil((apart(from, to) * SAMPLES_A_CORRIDOR) / chart.corridor) || 1;
  const found = new Map<number, Square>();
  for (let sample = 0; sample <= samples; sample++) {
    const along = (axis: 0 | 1) => from[axis] + ((to[axis] - from[axis]) * sample) / samples;
    const point: Point = [along(0), along(1)];
    for (const square of tapped(maze, chart, point)) {
      const isNear =
        maze.unit !== "cells" || apart(centreOf(chart, square), point) < REACH * chart.corridor;
      if (isNear) found.set(square[0] * (maze.cols + 1) + square[1], square);
    }
  }
  return [...found.values()];
}
