/** Tasks that change the maze run one at a time. What goes wrong becomes a notice, and changes nothing. */

import { signal } from "@preact/signals";
import { Cancelled } from "../engine/client";

/** Work that is over sooner needs no sign that it is under way. */
const PATIENCE_MS = 300;

export const notice = signal<{ text: string; isError: boolean } | null>(null);
/** The name of the running task, once it has run long enough to be shown. */
export const busy = signal<string | null>(null);

export function say(text: string): void {
  notice.value = { text, isError: false };
}

export function complain(error: unknown, about?: string): void {
  if (error instanceof Cancelled) return;
  const text = error instanceof Error ? error.message : String(error);
  notice.value = { text: about ? `${about}: ${text}` : text, isError: true };
}

let turn = Promise.resolve();

/** `about` names what an error is about, such as a file. */
export function run(doing: string, task: () => Promise<void>, about?: string): Promise<void> {
  turn = turn.then(async () => {
    const timer = setTimeout(() => (busy.value = doing), PATIENCE_MS);
    try {
      await task();
    } catch (error) {
      complain(error, about);
    } finally {
      clearTimeout(timer);
      busy.value = null;
    }
  });
  return turn;
}

/** Runs a task that the user has just asked for, and first clears the last notice. */
export function begin(doing: string, task: () => Promise<void>, about?: string): void {
  notice.value = null;
  void run(doing, task, about);
}
