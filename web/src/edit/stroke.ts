/** The edits of one gesture, which are undone as one. Those that come faster than the worker are merged. */

import { call } from "../engine/client";
import type { Edit, Maze } from "../engine/types";
import { read } from "../open/open";
import { record, walks, work } from "../work/history";
import { complain, notice, run } from "../work/tasks";

function isSame(a: Maze, b: Maze): boolean {
  const ends = ({ start, exits, facing }: Maze) => JSON.stringify([start, exits, facing]);
  if (ends(a) !== ends(b)) return false;
  for (let at = 0; at < a.squares.length; at++) if (a.squares[at] !== b.squares[at]) return false;
  return true;
}

export class Stroke {
  private pending: Edit | null = null;
  private hasRecorded = false;

  constructor() {
    notice.value = null;
  }

  /** `isPassing` is true in the middle of a drag, where an edit that fails gets no message. */
  add(edit: Edit, isPassing = false): void {
    const waiting = this.pending;
    const isBrush = waiting && "squares" in waiting && "squares" in edit;
    this.pending = isBrush ? { ...edit, squares: waiting.squares.concat(edit.squares) } : edit;
    if (waiting) return;
    void run("Solving", async () => {
      try {
        await this.apply();
      } catch (error) {
        if (!isPassing) complain(error);
      }
    });
  }

  private async apply(): Promise<void> {
    const [edit, before] = [this.pending, work.value];
    this.pending = null;
    if (!edit || !before) return;
    const { maze: draft, source } = before;
    if (source && draft.unit === "pixels" && !before.isEdited && "at" in edit) {
      // The tracer tells the inside of a maze from its outside by its ends, so it is asked again.
      const ends = { start: draft.start, exit: draft.exits[0] ?? null, [edit.kind]: edit.at };
      await read({ ...source, reading: { ...source.reading, ...ends } });
      return;
    }
    const { maze, chart } = await call("edit", { maze: draft, source }, edit, walks.value);
    if (isSame(maze, draft)) return;
    record({ ...before, maze, isEdited: true, improvement: null }, chart, this.hasRecorded);
    this.hasRecorded = true;
  }
}
