/** The maze that is shown, and the steps of it that undo and redo lead to. */

import { batch, computed, signal } from "@preact/signals";
import { call } from "../engine/client";
import {
  newId,
  type Chart,
  type Layer,
  type Report,
  type Subject,
  type Walk,
} from "../engine/types";
import { begin, isBusy } from "./tasks";

export interface Work extends Subject {
  /** Whether its walls or ends have been changed since it was read. */
  isEdited: boolean;
  /** The outline that it was generated in, which may mark a part to keep. */
  outline: Blob | null;
  /** How it came from the maze before it, if that was by improving. */
  improvement: { report: Report; layer: Layer } | null;
}

/** A work never changes, so it is stored once, under its key. */
export type Step = Work & { key: string };

export interface History {
  /** What it is kept under. */
  id: string;
  steps: Step[];
  at: number;
}

/** The oldest steps are forgotten past this many, or past this many squares in all. */
const MOST_STEPS = 200;
const MOST_SQUARES = 100_000_000;

export const history = signal<History>({ id: "", steps: [], at: -1 });
export const chart = signal<Chart | null>(null);
export const walks = signal<Walk[]>(["left", "right", "shortest"]);
/** How many mazes have been shown. What belongs to one maze is put back when this changes. */
export const visit = signal(0);

export const work = computed(() => history.value.steps[history.value.at] ?? null);
export const canUndo = computed(() => history.value.at > 0 && !isBusy.value);
export const canRedo = computed(
  () => history.value.at + 1 < history.value.steps.length && !isBusy.value,
);

export function fresh(subject: Subject): Work {
  return { ...subject, isEdited: false, outline: null, improvement: null };
}

export function historyOf(works: Work[]): History {
  return { id: newId(), steps: works.map((it) => ({ ...it, key: newId() })), at: works.length - 1 };
}

/** Shows a new step, or one in place of the last. */
export function record(next: Work, itsChart: Chart, replaces = false): void {
  const { id, steps, at } = history.value;
  const room = Math.min(MOST_STEPS, Math.max(2, MOST_SQUARES / (next.maze.squares.length || 1)));
  const kept = [...steps.slice(0, replaces ? at : at + 1), { ...next, key: newId() }].slice(-room);
  batch(() => {
    history.value = { id, steps: kept, at: kept.length - 1 };
    chart.value = itsChart;
  });
}

function chartOf({ maze, source }: Subject): Promise<Chart> {
  return call("chart", { maze, source }, walks.value);
}

export async function push(next: Work): Promise<void> {
  record(next, await chartOf(next));
}

/** Shows another maze, with its history. `also` runs as part of the same change. */
export async function show(wanted: History, also?: () => void): Promise<void> {
  const target = wanted.steps[wanted.at];
  if (!target) return;
  const itsChart = await chartOf(target);
  batch(() => {
    [history.value, chart.value] = [wanted, itsChart];
    visit.value++;
    also?.();
  });
}

/** Undoes a step for -1, redoes one for 1, and draws the same one again for 0. */
export function travel(by: number): void {
  begin({ doing: "Solving" }, async () => {
    const at = history.value.at + by;
    const target = history.value.steps[at];
    if (!target) return;
    const itsChart = await chartOf(target);
    batch(() => {
      if (by !== 0) history.value = { ...history.value, at };
      chart.value = itsChart;
    });
  });
}
