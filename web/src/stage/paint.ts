/** One whole frame. */

import type { Square } from "../engine/types";
import { toChart, toScreen } from "./camera";
import { centreOf, squareAt } from "./geometry";
import { paintRoutes } from "./routes";
import { css, type Scene, type Surface } from "./scene";
import { paintSquares } from "./squares";

/** Past this many exits, only the first have marks. */
const MOST_MARKS = 2000;
/** The CSS pixels that a corridor needs to hold its number. */
const NUMBERED = 24;

export function paint(surface: Surface, scene: Scene): void {
  const { context, camera, size, theme } = surface;
  const { maze, chart, layer, picture, retouched } = scene;
  context.fillStyle = css(theme.paper);
  context.fillRect(0, 0, ...size);
  if (picture) {
    context.drawImage(
      picture,
      camera.x,
      camera.y,
      picture.width * camera.scale,
      picture.height * camera.scale,
    );
    if (retouched)
      paintSquares(surface, chart, { values: retouched, colours: [null, theme.paper, theme.wall] });
  } else if (!maze.graph) {
    paintSquares(surface, chart, { values: maze.squares, colours: [null, theme.wall] });
  }
  // The changes of an improvement have no heading. They are few, so they go boldly over faint routes.
  const isBold = layer?.heading === null;
  const tints = layer && {
    values: layer.tints,
    colours: [null, ...layer.legend.map(([colour]) => colour)],
  };
  if (tints && !isBold) paintSquares(surface, chart, { ...tints, opacity: picture ? 0.6 : 1 });
  context.globalAlpha = isBold && scene.step === Infinity ? 0.25 : 1;
  paintRoutes(surface, scene);
  context.globalAlpha = 1;
  if (tints && isBold)
    paintSquares(surface, chart, { ...tints, swell: maze.unit === "cells" ? 0.12 : 0 });
  context.textAlign = "center";
  context.textBaseline = "middle";
  if (layer?.numbers) paintNumbers(surface, scene, layer.numbers);
  for (const exit of maze.exits.slice(0, MOST_MARKS)) paintMark(surface, scene, exit, "exit");
  if (maze.start) paintMark(surface, scene, maze.start, "start");
  if (scene.cursor) paintCursor(surface, scene, scene.cursor);
}

function paintNumbers(
  { context, camera, size, density }: Surface,
  { maze, chart }: Scene,
  numbers: Int32Array,
): void {
  const corridor = chart.corridor * camera.scale;
  if (corridor < NUMBERED * density || maze.unit === "pixels") return;
  const [[top, left], [bottom, right]] = [
    squareAt(chart, toChart(camera, [0, 0])),
    squareAt(chart, toChart(camera, size)),
  ];
  // A cell is the square at an odd row and column.
  const odd = maze.unit === "cells" ? 1 : 0;
  context.font = `${0.36 * corridor}px system-ui, sans-serif`;
  [context.fillStyle, context.strokeStyle, context.lineWidth] = ["#222", "#fffc", 0.1 * corridor];
  for (let row = top | odd; row <= bottom; row += 1 + odd) {
    for (let col = left | odd; col <= right; col += 1 + odd) {
      const number = numbers[(row >> odd) * (maze.cols >> odd) + (col >> odd)] ?? -1;
      if (number < 0) continue;
      const at = toScreen(camera, centreOf(chart, [row, col]));
      context.strokeText(String(number), ...at);
      context.fillText(String(number), ...at);
    }
  }
}

function paintMark(
  { context, camera, density, theme }: Surface,
  { chart }: Scene,
  at: Square,
  kind: "start" | "exit",
): void {
  const [x, y] = toScreen(camera, centreOf(chart, at));
  const radius = Math.min(
    18 * density,
    Math.max(9 * density, 0.36 * chart.corridor * camera.scale),
  );
  context.beginPath();
  if (kind === "start") context.arc(x, y, radius, 0, 2 * Math.PI);
  else context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius / 4);
  context.fillStyle = css(theme[kind]);
  context.fill();
  context.font = `600 ${1.3 * radius}px system-ui, sans-serif`;
  context.fillStyle = "#fff";
  context.fillText(kind === "start" ? "S" : "E", x, y + 0.06 * radius);
}

function paintCursor(
  { context, camera, density, theme }: Surface,
  { chart }: Scene,
  [row, col]: Square,
): void {
  const [left, top] = toScreen(camera, [chart.xs[col] ?? 0, chart.ys[row] ?? 0]);
  const [right, bottom] = toScreen(camera, [chart.xs[col + 1] ?? 0, chart.ys[row + 1] ?? 0]);
  const gap = 4 * density;
  [context.strokeStyle, context.lineWidth] = [css(theme.focus), 2.5 * density];
  context.strokeRect(left - gap, top - gap, right - left + 2 * gap, bottom - top + 2 * gap);
}
