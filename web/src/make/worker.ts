import { Generated, puzzles as nativePuzzles, Search } from "../../pkg/candycorn_web";
import { boardOf, bytesOf, layerOf, mazeOf, savedOf, using } from "../engine/boards";
import type { Layer, Maze, Puzzles, Recipe, Report, Saved } from "../engine/types";

let search: Search | null = null;

export async function generate(
  recipe: Recipe,
  outline: Blob | null,
): Promise<{ maze: Maze; warnings: string[] }> {
  const generated = new Generated(JSON.stringify(recipe), outline && (await bytesOf(outline)));
  return { warnings: generated.warnings, maze: using(generated.into_board(), mazeOf) };
}

export async function puzzles(wanted: Puzzles, outline: Blob | null): Promise<Saved> {
  const { level, pattern, count, seed } = wanted;
  return savedOf(nativePuzzles(level, pattern, outline && (await bytesOf(outline)), count, seed));
}

export async function beginSearch(
  maze: Maze,
  changes: number | null,
  mayShorten: boolean,
  keep: Blob | null,
): Promise<void> {
  const marks = keep && (await bytesOf(keep));
  const begun = using(
    await boardOf({ maze, source: null }),
    (it) => new Search(it, changes, mayShorten, marks),
  );
  search?.free();
  search = begun;
}

/** Searches for a moment. Returns the share that is done, or null once it is over. */
export function advanceSearch(): number | null {
  return search?.advance() ? search.progress() : null;
}

export function endSearch(): { maze: Maze; report: Report; layer: Layer } {
  const ended = search;
  search = null;
  if (!ended) throw new Error("The search was lost.");
  return using(ended, (it) => ({
    maze: using(it.board(), mazeOf),
    report: JSON.parse(it.report()) as Report,
    layer: layerOf(it.changes(), 0),
  }));
}
