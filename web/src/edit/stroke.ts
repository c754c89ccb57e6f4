/** The edits of one gesture, which are undone as one. Those that come faster than the worker are merged. */

import { signal } from "@preact/signals";
import { call } from "../engine/client";
import type { Edit, Maze, Square } from "../engine/types";
import { readAgain } from "../open/open";
import { retouched } from "../open/picture";
import { record, visit, walks, work, type Work } from "../work/history";
import { notice, run } from "../work/tasks";

/** The ends that have been put down, and that the maze does not have yet. */
export const placed = signal<{ start?: Square; exit?: Square }>({});

function isSame(a: Maze, b: Maze): boolean {
  const ends = ({ start, exits, facing }: Maze) => JSON.stringify([start, exits, facing]);
  if (ends(a) !== ends(b)) return false;
  for (let at = 0; at < a.squares.length; at++) if (a.squares[at] !== b.squares[at]) return false;
  return true;
}

export class Stroke {
  private pending: Edit | null = null;
  /** The maze before the gesture, once that has changed it. */
  private first: Work | null = null;
  private readonly visit = visit.value;

  constructor() {
    notice.value = null;
  }

  /** `isPassing` is true in the middle of a drag, where an edit that fails gets no message. */
  add(edit: Edit, isPassing = false): void {
    const waiting = this.pending;
    const isBrush = waiting && "squares" in waiting && "squares" in edit;
    this.pending = isBrush ? { ...edit, squares: waiting.squares.concat(edit.squares) } : edit;
    if (waiting) return;
    const isMarked = "at" in edit && !isPassing;
    if (isMarked) placed.value = { ...placed.value, [edit.kind]: edit.at };
    void run({ doing: "Solving" }, () =>
      this.apply().catch((error: unknown) => {
        if (!isPassing) throw error;
      }),
    ).then(() => {
      if (isMarked && placed.value[edit.kind] === edit.at)
        placed.value = { ...placed.value, [edit.kind]: undefined };
    });
  }

  private async apply(): Promise<void> {
    const [edit, shown] = [this.pending, work.value];
    this.pending = null;
    if (!edit || !shown || this.visit !== visit.value) return;
    // An end is always moved from where the gesture found it, so it changes nothing on its way.
    const before = "at" in edit ? (this.first ?? shown) : shown;
    const { maze: draft, source } = before;
    const isUnchecked = draft.unit === "pixels" && !(draft.start && draft.exits[0]);
    if (source && isUnchecked && !retouched.value && "at" in edit) {
      // Only with both ends can the tracer check its walls against the picture.
      const ends = { start: draft.start, exit: draft.exits[0] ?? null, [edit.kind]: edit.at };
      if (ends.start && ends.exit) return readAgain(source, { ...source.reading, ...ends });
    }
    const { maze, chart } = await call("edit", { maze: draft, source }, edit, walks.value);
    if (isSame(maze, shown.maze)) return;
    record({ ...before, maze, isEdited: true, improvement: null }, chart, !!this.first);
    this.first ??= before;
  }
}
