/** Tasks that change the maze run one at a time. What goes wrong becomes a notice, and changes nothing. */

import { signal } from "@preact/signals";
import { Cancelled, halt, resume } from "../engine/client";

/** Work that is over sooner needs no sign that it is under way. */
const PATIENCE_MS = 300;

/** Where a notice is shown: over the maze, or beside the control that it is about. */
export type Place = "stage" | "reading" | "puzzles" | "generate" | "improve" | "keep";

export interface Notice {
  text: string;
  isError: boolean;
  place: Place;
  remedy?: { label: string; act: () => void };
}

export interface Task {
  doing: string;
  /** What an error is about, such as a file. */
  about?: string;
  place?: Place;
}

export const notice = signal<Notice | null>(null);
/** The task that is running, and then those that wait for it. */
export const tasks = signal<Task[]>([]);
/** Whether the running task has lasted long enough to be shown. Other controls are then disabled. */
export const isBusy = signal(false);

function place(): Place {
  return tasks.peek()[0]?.place ?? "stage";
}

export function say(text: string, remedy?: Notice["remedy"]): void {
  if (text) notice.value = { text, isError: false, place: place(), remedy };
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

let turn = Promise.resolve();

export function run(given: Task, work: () => Promise<void>): Promise<void> {
  const task = { ...given };
  tasks.value = [...tasks.peek(), task];
  turn = turn.then(async () => {
    if (!tasks.peek().includes(task)) return;
    const timer = setTimeout(() => (isBusy.value = true), PATIENCE_MS);
    try {
      await work();
    } catch (error) {
      const text = task.about ? `${task.about}: ${messageOf(error)}` : messageOf(error);
      if (!(error instanceof Cancelled)) notice.value = { text, isError: true, place: place() };
    } finally {
      clearTimeout(timer);
      resume();
      isBusy.value = false;
      tasks.value = tasks.peek().slice(1);
    }
  });
  return turn;
}

/** Runs a task that the user has just asked for, and first clears the last notice. */
export function begin(task: Task, work: () => Promise<void>): void {
  notice.value = null;
  void run(task, work);
}

/** Ends the running task, and drops those that wait. */
export function cancel(): void {
  if (tasks.value.length === 0) return;
  tasks.value = tasks.value.slice(0, 1);
  halt();
}
