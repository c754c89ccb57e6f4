/** Making mazes and puzzles, and improving the maze that is shown. */

import { signal } from "@preact/signals";
import { call } from "../engine/client";
import type { Recipe } from "../engine/types";
import { readFile } from "../open/open";
import { layerKind } from "../watch/layers";
import { fresh, historyOf, push, show, work, type Work } from "../work/history";
import { begin, say } from "../work/tasks";
import { settings } from "./settings";

/** The share of a search that is done, while there is one. */
export const progress = signal<number | null>(null);
let isStopping = false;

function seedOf(typed: string): string {
  return typed.trim() || String(Math.floor(Math.random() * 1e6));
}

/** The user's own outline, if that is the `kind` that is chosen. */
function outlineOf(kind: string): Blob | null {
  const { drawn, uploaded } = settings.value;
  if (kind !== "file") return kind === "drawn" ? new Blob([drawn]) : null;
  if (!uploaded) throw new Error("Choose the outline’s file first.");
  return uploaded.file;
}

export async function generated(recipe: Recipe, outline: Blob | null): Promise<Work> {
  const seed = seedOf(recipe.seed);
  const { maze, warnings } = await call("generate", { ...recipe, seed }, outline);
  say(warnings.join(" "));
  return { ...fresh({ maze: { ...maze, name: `Seed ${seed}` }, source: null }), outline };
}

export async function make(recipe: Recipe, outline: Blob | null): Promise<void> {
  await show(historyOf([await generated(recipe, outline)]));
}

export function generate(): void {
  const { recipe, shape } = settings.value;
  begin({ doing: "Generating", place: "generate" }, () => make(recipe, outlineOf(shape)));
}

export function makePuzzles(): void {
  const wanted = { ...settings.value.puzzles, seed: seedOf(settings.value.puzzles.seed) };
  begin({ doing: "Making puzzles", place: "puzzles" }, async () => {
    const { bytes, warnings } = await call("puzzles", wanted, outlineOf(wanted.pattern));
    await readFile(`${wanted.level}, seed ${wanted.seed}`, new Blob([bytes]), wanted.level);
    say(warnings.join(" "));
  });
}

async function search(): Promise<void> {
  try {
    do progress.value = await call("advanceSearch");
    while (progress.value !== null && !isStopping);
  } finally {
    progress.value = null;
  }
}

export function improve(): void {
  const { changes, mayShorten } = settings.value;
  isStopping = false;
  begin({ doing: "Improving", place: "improve" }, async () => {
    const draft = work.value;
    if (!draft) return;
    await call(
      "beginSearch",
      draft.maze,
      changes ? Number(changes) : null,
      mayShorten,
      draft.outline,
    );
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
