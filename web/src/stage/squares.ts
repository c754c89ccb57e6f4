/** Painting a value for each square: walls, tints or retouches. */

import type { Chart, Colour } from "../engine/types";
import { indexAt, lastAtMost } from "./geometry";
import { overlay, packed } from "./pixels";
import { css, type Surface } from "./scene";

/** Squares of fewer pixels than this, on average, are sampled and not drawn. */
const FINE = 2;

export interface Fill {
  values: Uint8Array;
  /** By value. A value with no colour is left clear. */
  colours: (Colour | null)[];
  opacity?: number;
  /** How much larger each square is drawn on every side, in corridors. */
  swell?: number;
}

export function paintSquares(surface: Surface, chart: Chart, fill: Fill): void {
  const across = (chart.xs.at(-1) ?? 0) - (chart.xs[0] ?? 0);
  const pixelsEach = (surface.camera.scale * across) / (chart.xs.length - 1);
  if (pixelsEach >= FINE * surface.density) paintRuns(surface, chart, fill);
  else paintSamples(surface, chart, fill);
}

function paintRuns(
  { context, camera, size }: Surface,
  { xs, ys, corridor }: Chart,
  fill: Fill,
): void {
  const { values, colours, opacity = 1, swell = 0 } = fill;
  const [cols, spill] = [xs.length - 1, Math.round(swell * corridor * camera.scale)];
  const span = (cuts: Float32Array, offset: number, length: number) =>
    [
      indexAt(cuts, -offset / camera.scale),
      indexAt(cuts, (length - offset) / camera.scale),
    ] as const;
  const [[left, right], [top, bottom]] = [span(xs, camera.x, size[0]), span(ys, camera.y, size[1])];
  // A thin wall's far side is reckoned from its near side, so that all of them are equally thick.
  const edge = (cuts: Float32Array, offset: number, index: number) => {
    const [before, at] = [cuts[index - 1] ?? -Infinity, cuts[index] ?? 0];
    if (at - before >= corridor / 2) return Math.round(at * camera.scale + offset);
    return (
      Math.round(before * camera.scale + offset) +
      Math.max(1, Math.round((at - before) * camera.scale))
    );
  };
  const xAt = (col: number) => edge(xs, camera.x, col);
  const yAt = (row: number) => edge(ys, camera.y, row);

  context.globalAlpha = opacity;
  colours.forEach((colour, value) => {
    if (!colour) return;
    context.fillStyle = css(colour);
    for (let row = top; row <= bottom; row++) {
      const [y, height] = [yAt(row), Math.max(1, yAt(row + 1) - yAt(row))];
      for (let col = left; col <= right; col++) {
        if (values[row * cols + col] !== value) continue;
        const x = xAt(col);
        while (col < right && values[row * cols + col + 1] === value) col++;
        context.fillRect(
          x - spill,
          y - spill,
          Math.max(1, xAt(col + 1) - x) + 2 * spill,
          height + 2 * spill,
        );
      }
    }
  });
  context.globalAlpha = 1;
}

function paintSamples(
  surface: Surface,
  { xs, ys, corridor }: Chart,
  { values, colours, opacity = 1 }: Fill,
): void {
  const { camera, size } = surface;
  // Where corridors are finer than pixels the walls are mere noise, so they fade behind the routes.
  const clarity = Math.max(0.3, Math.min(1, (corridor * camera.scale) / 3));
  const palette = Uint32Array.from(colours, (colour) =>
    colour ? packed(colour, opacity * clarity) : 0,
  );
  const under = (cuts: Float32Array, offset: number, length: number) =>
    Int32Array.from({ length }, (_, pixel) => {
      const index = lastAtMost(cuts, (pixel + 0.5 - offset) / camera.scale);
      return index < cuts.length - 1 ? index : -1;
    });
  const [cols, rows] = [under(xs, camera.x, size[0]), under(ys, camera.y, size[1])];
  overlay(surface, (pixels) => {
    rows.forEach((row, y) => {
      if (row < 0) return;
      const first = row * (xs.length - 1);
      for (let x = 0; x < cols.length; x++) {
        const col = cols[x] ?? -1;
        if (col >= 0) pixels[y * cols.length + x] = palette[values[first + col] ?? 0] ?? 0;
      }
    });
  });
}
