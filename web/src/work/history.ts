/** The maze that is shown, and those that undo and redo lead to. */

import { batch, computed, signal } from "@preact/signals";
import { call } from "../engine/client";
import type { Chart, Layer, Report, Subject, Walk } from "../engine/types";
import { begin } from "./tasks";

export interface Work extends Subject {
  /** Whether its walls or ends have been changed since it was read. */
  isEdited: boolean;
  /** The outline that it was generated in, which may mark a part to keep. */
  outline: Blob | null;
  /** How it came from the maze before it, if that was by improving. */
  improvement: { report: Report; layer: Layer } | null;
}

export interface History {
  works: Work[];
  at: number;
}

/** The oldest steps are forgotten past this many, or past this many squares in all. */
const MOST_STEPS = 200;
const MOST_SQUARES = 200_000_000;

export const history = signal<History>({ works: [], at: -1 });
export const chart = signal<Chart | null>(null);
export const walks = signal<Walk[]>(["left", "right", "shortest"]);

export const work = computed(() => history.value.works[history.value.at] ?? null);
export const canUndo = computed(() => history.value.at > 0);
export const canRedo = computed(() => history.value.at + 1 < history.value.works.length);

export function fresh(subject: Subject): Work {
  return { ...subject, isEdited: false, outline: null, improvement: null };
}

/** The last of `works` that fit within the limits, and at least `least` of them. */
export function latest(works: Work[], least: number, steps: number, squares: number): Work[] {
  let total = 0;
  const kept = works.toReversed().filter(({ maze }, age) => {
    total += maze.squares.length;
    return age < least || (age < steps && total <= squares);
  });
  return kept.reverse();
}

/** Shows a new step, or one in place of the last. */
export function record(next: Work, itsChart: Chart, replaces = false): void {
  const { works, at } = history.value;
  const kept = latest(
    [...works.slice(0, replaces ? at : at + 1), next],
    2,
    MOST_STEPS,
    MOST_SQUARES,
  );
  batch(() => {
    history.value = { works: kept, at: kept.length - 1 };
    chart.value = itsChart;
  });
}

export function chartOf({ maze, source }: Subject): Promise<Chart> {
  return call("chart", { maze, source }, walks.value);
}

export async function push(next: Work): Promise<void> {
  record(next, await chartOf(next));
}

export async function restore(wanted: History): Promise<void> {
  const target = wanted.works[wanted.at];
  if (!target) return;
  const itsChart = await chartOf(target);
  batch(() => {
    history.value = wanted;
    chart.value = itsChart;
  });
}

/** Undoes a step for -1, and redoes one for 1. */
export function travel(by: number): void {
  begin("Solving", () => restore({ ...history.value, at: history.value.at + by }));
}
