/** What a pointer or a key does to the maze. Points are in the chart's coordinates. */

import { computed, signal } from "@preact/signals";
import type { Edit, Square } from "../engine/types";
import { tab } from "../shell/tabs";
import type { Point } from "../stage/camera";
import { apart, centreOf, squareAt } from "../stage/geometry";
import type { Drag } from "../stage/gestures";
import { reveal } from "../stage/view";
import { chart, work } from "../work/history";
import { isBusy } from "../work/tasks";
import { stroked, tapped } from "./brush";
import { placed, Stroke } from "./stroke";

export type Tool = "move" | "wall" | "erase" | "start" | "exit";

/** How near a mark a pointer must be to pick it up, in CSS pixels. */
const GRIP = 16;

export const chosenTool = signal<Tool>("wall");

export const isEditable = computed(
  () => !!work.value && !work.value.maze.graph && !work.value.source?.damage,
);

export const missingEnd = computed(() => {
  const maze = work.value?.maze;
  if (!maze || !isEditable.value) return null;
  if (!maze.start && !placed.value.start) return "start";
  return maze.exits.length > 0 || placed.value.exit ? null : "exit";
});

export const tool = computed<Tool>(() => {
  if (tab.value === "Edit" && isEditable.value && !isBusy.value) return chosenTool.value;
  return missingEnd.value ?? "move";
});

const keyed = signal<Square | null>(null);
export const cursor = computed(() => {
  const [at, maze] = [keyed.value, work.value?.maze];
  return at && maze && at[0] < maze.rows && at[1] < maze.cols ? at : null;
});

function moving(end: "start" | number | null, at: Square): Edit {
  return end === "start" ? { kind: "start", at } : { kind: "exit", index: end, at };
}

/** `scale` is the CSS pixels in a unit of the chart. Only the Edit tab's tools pick up an end. */
export function beginDrag(from: Point, scale: number): Drag {
  const [maze, shown, kind] = [work.value?.maze, chart.value, tool.value];
  if (!maze || !shown || kind === "move") return {};
  keyed.value = null;
  const isHeld = (mark: Square | null) =>
    tab.value === "Edit" && !!mark && apart(centreOf(shown, mark), from) * scale < GRIP;
  const exit = maze.exits.findIndex(isHeld);
  const held = isHeld(maze.start) ? "start" : exit >= 0 ? exit : undefined;
  let [stroke, last]: [Stroke | null, Point] = [null, from];
  const add = (edit: Edit, isPassing = false) => {
    if (!("squares" in edit) || edit.squares.length > 0)
      (stroke ??= new Stroke()).add(edit, isPassing);
  };
  const isBrush = kind === "wall" || kind === "erase";
  const tap = () =>
    add(
      isBrush
        ? { kind, squares: tapped(maze, shown, from) }
        : moving(kind === "start" ? kind : null, squareAt(shown, from)),
    );
  if (held !== undefined) {
    // A traced picture is slow to solve, so there an end is moved only when it is let go.
    const put = (to: Point, isPassing: boolean) =>
      add(moving(held, squareAt(shown, to)), isPassing);
    return maze.unit === "pixels"
      ? { tap, move: (to) => (last = to), drop: () => put(last, false) }
      : { tap, move: (to) => put(to, true) };
  }
  if (!isBrush) return { tap };
  const move = (to: Point) => {
    add({ kind, squares: stroked(maze, shown, last, to) }, true);
    last = to;
  };
  return { tap, move };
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
