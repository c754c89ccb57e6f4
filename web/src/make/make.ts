/** Generating a maze, and improving the one that is shown. */

import { signal } from "@preact/signals";
import { call } from "../engine/client";
import type { Recipe } from "../engine/types";
import { layerKind } from "../watch/layers";
import { fresh, push, work } from "../work/history";
import { begin, say } from "../work/tasks";

export const USUAL: Recipe = {
  width: 16,
  height: 12,
  isThin: true,
  algorithm: "backtracker",
  loops: 0,
  seed: "",
  hasFarDoors: true,
};

/** The share of a search that is done, while there is one. */
export const progress = signal<number | null>(null);
let isStopping = false;

export async function make(recipe: Recipe, outline: Blob | null): Promise<void> {
  const seed = recipe.seed.trim() || String(Math.floor(Math.random() * 1e6));
  const { maze, warnings } = await call("generate", { ...recipe, seed }, outline);
  await push({ ...fresh({ maze: { ...maze, name: `Seed ${seed}` }, source: null }), outline });
  if (warnings.length > 0) say(warnings.join(" "));
}

async function search(): Promise<void> {
  try {
    do progress.value = await call("advanceSearch");
    while (progress.value !== null && !isStopping);
  } finally {
    progress.value = null;
  }
}

export function improve(changes: number | null, mayShorten: boolean): void {
  isStopping = false;
  begin("Improving", async () => {
    const draft = work.value;
    if (!draft) return;
    await call("beginSearch", draft.maze, changes, mayShorten, draft.outline);
    await search();
    const { maze, ...improvement } = await call("endSearch");
    if (improvement.report.changes.length === 0) {
      say("No better layout was found.");
      return;
    }
    layerKind.value = null;
    await push({ ...draft, maze, isEdited: true, improvement });
  });
}

/** Ends the search, and keeps the best so far. */
export function stopImproving(): void {
  isStopping = true;
}
