/** Painting the routes as far as their walkers have come. */

import type { Line, Walk } from "../engine/types";
import type { Point } from "./camera";
import { lastAtMost } from "./geometry";
import { overlay, packed } from "./pixels";
import { css, PENS, type Scene, type Surface } from "./scene";

/** Widths of a corridor, in CSS pixels. Below the first, routes are painted pixel by pixel, and below the second they have no dashes. */
const FINE = 7;
const DASHED = 12;
/** Short paths are stroked much faster than one long one. */
const POINTS_A_PATH = 128;

/** A line up to its walker: the points that are behind it, and where it is and faces. */
interface Walked {
  points: Float32Array;
  head: Point;
  /** In radians, or null once the walk has ended. */
  heading: number | null;
}

function walked({ points, steps }: Line, step: number): Walked {
  let last = Math.max(0, lastAtMost(steps, step));
  // A dead end has two corners at one step, and the walker has yet to turn round.
  if (last > 1 && last + 1 < steps.length && steps[last - 1] === step) last--;
  const at = (index: number): Point => [points[2 * index] ?? 0, points[2 * index + 1] ?? 0];
  const [from, behind] = [at(last), points.subarray(0, 2 * last + 2)];
  if (last + 1 >= steps.length) return { points: behind, head: from, heading: null };
  const [to, begun, due] = [at(last + 1), steps[last] ?? 0, steps[last + 1] ?? 0];
  const share = Math.max(0, (step - begun) / (due - begun || 1));
  const head: Point = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
  // On a corner it still faces the way that it came, which is what its next choice depends on.
  const [a, b] = share === 0 && last > 0 ? [at(last - 1), from] : [from, to];
  return { points: behind, head, heading: Math.atan2(b[1] - a[1], b[0] - a[0]) };
}

export function paintRoutes(surface: Surface, { chart, walks, step }: Scene): void {
  const routes = walks.flatMap((walk) => {
    const line = chart.lines[walk];
    return line?.steps.length ? [{ walk, ...walked(line, step) }] : [];
  });
  const corridor = chart.corridor * surface.camera.scale;
  const isCrowded = routes.some(({ points }) => points.length > 20_000);
  if (corridor >= FINE * surface.density || !isCrowded) {
    for (const route of routes) stroke(surface, route.walk, route, corridor);
  } else {
    overlay(surface, (pixels) => {
      // The others cover much of the floor, so they are a pale wash under the shortest.
      for (const route of routes) {
        const opacity = route.walk === "shortest" ? 1 : 0.2;
        plot(surface, pixels, packed(surface.theme[route.walk], opacity), route);
      }
    });
  }
  for (const route of routes) paintWalker(surface, route.walk, route, corridor);
}

function stroke(
  { context, camera, size, density, theme }: Surface,
  walk: Walk,
  { points, head }: Walked,
  corridor: number,
): void {
  const { width, dashes } = PENS[walk];
  context.strokeStyle = css(theme[walk]);
  context.lineWidth = Math.max(width * 10 * density, width * corridor);
  context.lineCap = context.lineJoin = "round";
  context.setLineDash(
    corridor >= DASHED * density ? dashes.map((length) => length * corridor) : [],
  );
  context.beginPath();
  let [x, y, drawn] = [NaN, NaN, 0];
  for (let at = 0; at <= points.length; at += 2) {
    const [fromX, fromY] = [x, y];
    x = (points[at] ?? head[0]) * camera.scale + camera.x;
    y = (points[at + 1] ?? head[1]) * camera.scale + camera.y;
    const isSeen =
      Math.max(x, fromX) > -corridor &&
      Math.min(x, fromX) < size[0] + corridor &&
      Math.max(y, fromY) > -corridor &&
      Math.min(y, fromY) < size[1] + corridor;
    if (isSeen) {
      if (drawn++ === 0) context.moveTo(fromX, fromY);
      context.lineTo(x, y);
    }
    if (drawn > 0 && (!isSeen || drawn === POINTS_A_PATH || at === points.length)) {
      context.stroke();
      context.beginPath();
      drawn = 0;
    }
  }
  context.setLineDash([]);
}

function plot(
  { camera, size: [width, height] }: Surface,
  pixels: Uint32Array,
  colour: number,
  { points, head }: Walked,
): void {
  const { scale, x: left, y: top } = camera;
  let x = (points[0] ?? 0) * scale + left;
  let y = (points[1] ?? 0) * scale + top;
  for (let at = 2; at <= points.length; at += 2) {
    const toX = (points[at] ?? head[0]) * scale + left;
    const toY = (points[at + 1] ?? head[1]) * scale + top;
    const length = Math.ceil(Math.max(Math.abs(toX - x), Math.abs(toY - y)));
    for (let done = 0; done < length; done++) {
      const px = x + ((toX - x) * done) / length;
      const py = y + ((toY - y) * done) / length;
      if (px >= 0 && px < width && py >= 0 && py < height)
        pixels[(py | 0) * width + (px | 0)] = colour;
    }
    x = toX;
    y = toY;
  }
}

/** An arrowhead that points the way that the walker faces. */
function paintWalker(
  { context, camera, density, theme }: Surface,
  walk: Walk,
  { head, heading }: Walked,
  corridor: number,
): void {
  if (heading === null) return;
  const radius = Math.max(7 * density, 0.3 * corridor);
  context.save();
  context.translate(head[0] * camera.scale + camera.x, head[1] * camera.scale + camera.y);
  context.rotate(heading);
  context.scale(radius, radius);
  const arrow = new Path2D("M1 0L-.8 .8L-.4 0L-.8 -.8Z");
  [context.fillStyle, context.strokeStyle, context.lineWidth] = [
    css(theme[walk]),
    css(theme.paper),
    0.35,
  ];
  context.stroke(arrow);
  context.fill(arrow);
  context.restore();
}
