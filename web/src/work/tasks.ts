/** Work that changes the maze takes turns. What goes wrong becomes a notice, and changes nothing. */

import { signal } from "@preact/signals";
import { Cancelled } from "../engine/client";

/** Work that is over sooner needs no sign that it is under way. */
const PATIENCE_MS = 300;

export const notice = signal<{ text: string; isError: boolean } | null>(null);
/** What is being waited for, once it has lasted. */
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

/** The same for something that the user has just asked for, which makes the last notice stale. */
export function begin(doing: string, task: () => Promise<void>, about?: string): void {
  notice.value = null;
  void run(doing, task, about);
}
