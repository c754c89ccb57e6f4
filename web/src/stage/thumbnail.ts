/** A maze in a few pixels. */

import type { Maze, Square } from "../engine/types";

const SIDE = 96;

/** A data URL. A tiled maze has no squares, and needs its `drawing`. */
export function thumbnailOf(maze: Maze, drawing: ImageBitmap | null = null): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return "";
  const [cols, rows] = drawing ? [drawing.width, drawing.height] : [maze.cols, maze.rows];
  const scale = SIDE / Math.max(cols, rows);
  const [left, top] = [(SIDE - cols * scale) / 2, (SIDE - rows * scale) / 2];
  const image = new ImageData(SIDE, SIDE);
  for (let y = Math.ceil(top); y < SIDE - top; y++) {
    const first = Math.floor((y - top) / scale) * cols;
    for (let x = Math.ceil(left); x < SIDE - left; x++) {
      if (maze.squares[first + Math.floor((x - left) / scale)] === 1)
        image.data[4 * (y * SIDE + x) + 3] = 220;
    }
  }
  context.putImageData(image, 0, 0);
  if (drawing) context.drawImage(drawing, left, top, cols * scale, rows * scale);
  const mark = ([row, col]: Square, colour: string) => {
    const side = Math.max(5, scale);
    context.fillStyle = colour;
    context.fillRect(
      left + (col + 0.5) * scale - side / 2,
      top + (row + 0.5) * scale - side / 2,
      side,
      side,
    );
  };
  for (const exit of maze.exits.slice(0, SIDE)) mark(exit, "#d02020");
  if (maze.start) mark(maze.start, "#008536");
  return canvas.toDataURL();
}
