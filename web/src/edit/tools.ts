/** What a pointer or a key does to the maze. Points are in the chart's coordinates. */

import { computed, signal } from "@preact/signals";
import type { Edit, Square } from "../engine/types";
import { tab } from "../shell/tabs";
import type { Point } from "../stage/camera";
import { apart, centreOf, squareAt } from "../stage/geometry";
import type { Drag } from "../stage/gestures";
import { reveal } from "../stage/view";
import { chart, work } from "../work/history";
import { stroked, tapped } from "./brush";
import { Stroke } from "./stroke";

export type Tool = "move" | "wall" | "erase" | "start" | "exit";

/** How near a mark a pointer must be to pick it up, in CSS pixels. */
const GRIP = 16;

export const chosenTool = signal<Tool>("wall");

export const missingEnd = computed(() => {
  const maze = work.value?.maze;
  if (!maze) return null;
  return maze.start ? (maze.exits.length > 0 ? null : "exit") : "start";
});

export const tool = computed<Tool>(() =>
  tab.value === "Edit" ? chosenTool.value : (missingEnd.value ?? "move"),
);

const keyed = signal<Square | null>(null);
export const cursor = computed(() => {
  const [at, maze] = [keyed.value, work.value?.maze];
  return at && maze && at[0] < maze.rows && at[1] < maze.cols ? at : null;
});

function moving(end: "start" | number | null, at: Square): Edit {
  return end === "start" ? { kind: "start", at } : { kind: "exit", index: end, at };
}

/** Returns null if the drag should pan. `scale` is the CSS pixels in a unit of the chart. */
export function beginDrag(from: Point, scale: number): Drag | null {
  const [maze, shown, kind] = [work.value?.maze, chart.value, tool.value];
  if (!maze || !shown) return null;
  keyed.value = null;
  const isHeld = (mark: Square | null) =>
    !!mark && apart(centreOf(shown, mark), from) * scale < GRIP;
  const exit = maze.exits.findIndex(isHeld);
  const held = isHeld(maze.start) ? "start" : exit >= 0 ? exit : undefined;
  const placed = kind === "start" ? kind : kind === "exit" ? null : undefined;
  const end = held ?? placed;
  if (end === undefined && kind === "move") return null;

  const stroke = new Stroke();
  let last = from;
  const brush = (squares: Square[], isPassing: boolean) => {
    if ((kind === "wall" || kind === "erase") && squares.length > 0)
      stroke.add({ kind, squares }, isPassing);
  };
  // Tracing a picture takes seconds, so there an end is moved only when it is let go.
  const isLive = maze.unit !== "pixels";
  return {
    move(to) {
      if (end === undefined) brush(stroked(maze, shown, last, to), true);
      else if (isLive) stroke.add(moving(end, squareAt(shown, to)), true);
      last = to;
    },
    end(isTap) {
      if (isTap && placed !== undefined) stroke.add(moving(placed, squareAt(shown, from)));
      else if (isTap) brush(tapped(maze, shown, from), false);
      else if (end !== undefined && !isLive && last !== from)
        stroke.add(moving(end, squareAt(shown, last)));
    },
  };
}

/** Whether the key was one of the tool's. With Shift, the cursor goes ten times as far. */
export function pressKey(key: string, arrow: Point | undefined, isLong: boolean): boolean {
  const [maze, shown, kind] = [work.value?.maze, chart.value, tool.value];
  if (!maze || !shown || kind === "move") return false;
  const [row, col] = cursor.value ?? [Math.min(1, maze.rows - 1), Math.min(1, maze.cols - 1)];
  if (arrow) {
    const stride = (maze.unit === "pixels" ? Math.ceil(shown.corridor / 4) : 1) * (isLong ? 10 : 1);
    const within = (at: number, side: number) => Math.max(0, Math.min(at, side - 1));
    keyed.value = [
      within(row + stride * arrow[1], maze.rows),
      within(col + stride * arrow[0], maze.cols),
    ];
    reveal(centreOf(shown, keyed.value));
    return true;
  }
  if (key !== "Enter") return false;
  keyed.value = [row, col];
  const squares: Square[] =
    maze.unit === "pixels" ? tapped(maze, shown, centreOf(shown, [row, col])) : [[row, col]];
  const isBrush = kind === "wall" || kind === "erase";
  new Stroke().add(
    isBrush ? { kind, squares } : moving(kind === "start" ? kind : null, [row, col]),
  );
  return true;
}
