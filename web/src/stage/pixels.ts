/** Painting pixel by pixel, for things that are too small and too many to be shapes. */

import type { Colour } from "../engine/types";
import type { Surface } from "./scene";

let sheet: { canvas: OffscreenCanvas; image: ImageData } | null = null;

/** A pixel as it lies in memory. */
export function packed([red, green, blue]: Colour, opacity = 1): number {
  return ((Math.round(255 * opacity) << 24) | (blue << 16) | (green << 8) | red) >>> 0;
}

/** Lets `paint` fill a clear sheet of the surface's size, and lays that over the surface. */
export function overlay(
  { context, size: [width, height] }: Surface,
  paint: (pixels: Uint32Array) => void,
): void {
  if (sheet?.canvas.width !== width || sheet.canvas.height !== height) {
    sheet = { canvas: new OffscreenCanvas(width, height), image: new ImageData(width, height) };
  }
  const pixels = new Uint32Array(sheet.image.data.buffer).fill(0);
  paint(pixels);
  sheet.canvas.getContext("2d")?.putImageData(sheet.image, 0, 0);
  context.drawImage(sheet.canvas, 0, 0);
}
