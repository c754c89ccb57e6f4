/** All that one frame shows, and what it is painted with. */

import type { Chart, Colour, Layer, Maze, Square, Walk } from "../engine/types";
import type { Camera, Point } from "./camera";

export interface Scene {
  maze: Maze;
  chart: Chart;
  walks: Walk[];
  /** How many positions each walker has visited. */
  step: number;
  layer: Layer | null;
  picture: ImageBitmap | null;
  /** Where the maze differs from its picture: 1 for new floor and 2 for new wall. */
  retouched: Uint8Array | null;
  /** The square that the keyboard is on. */
  cursor: Square | null;
}

/** A canvas, with a camera in its own pixels. */
export interface Surface {
  context: CanvasRenderingContext2D;
  camera: Camera;
  size: Point;
  /** How many of the canvas's pixels make one CSS pixel. */
  density: number;
  theme: Theme;
}

export type Theme = Record<Walk | "wall" | "paper" | "start" | "exit" | "focus", Colour>;

/** The style sheet's colours at `element`, each of which is written as #rrggbb. */
export function themeOf(element: Element): Theme {
  const style = getComputedStyle(element);
  const colour = (name: string): Colour => {
    const digits = style.getPropertyValue(`--${name}`).trim().slice(1);
    const value = parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
    return [value >> 16, (value >> 8) & 255, value & 255];
  };
  const names = ["left", "right", "shortest", "seeker", "wall", "paper", "start", "exit", "focus"];
  return Object.fromEntries(names.map((name) => [name, colour(name)])) as Theme;
}

export function css([red, green, blue]: Colour): string {
  return `rgb(${red} ${green} ${blue})`;
}

/** A route's width and dashes, in corridors. They tell the routes apart without their colours. */
export const PENS: Record<Walk, { width: number; dashes: number[] }> = {
  left: { width: 0.1, dashes: [] },
  right: { width: 0.1, dashes: [0.26, 0.2] },
  shortest: { width: 0.2, dashes: [] },
  seeker: { width: 0.12, dashes: [0.001, 0.22] },
};
