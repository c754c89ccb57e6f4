/** What is worked out about the maze only when it is looked at: its layers, and the walkers' reasons. */

import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import { call } from "../engine/client";
import type { LayerKind } from "../engine/types";
import { visit, walks, work } from "../work/history";
import { run } from "../work/tasks";
import { isAtEnd, isPlaying, wholeStep } from "./player";

export const layerKind = signal<LayerKind | null>(null);

effect(() => {
  if (visit.value) layerKind.value = null;
});

const maze = computed(() => {
  const shown = work.value?.maze;
  return shown?.start && shown.exits.length > 0 ? shown : null;
});

/** Holds the result of the latest request to the worker. A request that is outdated before it starts is dropped. */
function latestAnswer<T>(
  doing: string,
  question: () => (() => Promise<T>) | null,
): ReadonlySignal<T | null> {
  const answer = signal<T | null>(null);
  effect(() => {
    const [ask, outdated] = [question(), new AbortController()];
    const isCurrent = () => !outdated.signal.aborted;
    answer.value = null;
    if (!ask) return;
    void run({ doing }, async () => {
      const found = isCurrent() ? await ask() : null;
      if (isCurrent()) answer.value = found;
    });
    return () => outdated.abort();
  });
  return answer;
}

const asked = latestAnswer("Working out the layer", () => {
  const [of, kind] = [maze.value, layerKind.value];
  return of && kind && (kind === "distances" || of.unit !== "pixels")
    ? () => call("layer", of, kind)
    : null;
});

export const layer = computed(() =>
  layerKind.value ? asked.value : (work.value?.improvement?.layer ?? null),
);

export const reasons = latestAnswer("Looking", () => {
  if (!maze.value || isPlaying.value || isAtEnd.value) return null;
  const [of, shown, step] = [maze.value, walks.value, wholeStep.value];
  return () => call("reasons", of, shown, step);
});
