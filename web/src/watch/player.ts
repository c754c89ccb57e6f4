/** How far the walkers have come. */

import { computed, effect, signal } from "@preact/signals";
import { chart, walks, work } from "../work/history";

/** A whole walk is played in about this long, unless that would be slower than a few steps a second. */
const SECONDS = 14;
const LEAST_STEPS_A_SECOND = 3;

/** The positions that each walker has visited, with the part of a step that is under way. */
export const step = signal(Infinity);
export const isPlaying = signal(false);

export const lastStep = computed(() =>
  Math.max(1, ...walks.value.map((walk) => chart.value?.lines[walk]?.steps.at(-1) ?? 1)),
);
export const wholeStep = computed(() => Math.floor(Math.min(step.value, lastStep.value)));
export const isAtEnd = computed(() => step.value >= lastStep.value);

export function seek(to: number): void {
  isPlaying.value = false;
  step.value = to >= lastStep.value ? Infinity : Math.max(1, to);
}

export function togglePlay(): void {
  if (isPlaying.value) {
    seek(wholeStep.value);
    return;
  }
  if (isAtEnd.value) step.value = 1;
  isPlaying.value = true;
}

effect(() => {
  if (!isPlaying.value) return;
  let before: number | null = null;
  const tick = (now: number) => {
    const speed = Math.max(LEAST_STEPS_A_SECOND, lastStep.value / SECONDS);
    step.value += (speed * (now - (before ?? now))) / 1000;
    before = now;
    if (isAtEnd.value) seek(Infinity);
    else frame = requestAnimationFrame(tick);
  };
  let frame = requestAnimationFrame(tick);
  return () => cancelAnimationFrame(frame);
});

// Another maze is shown with its routes whole.
effect(() => {
  if (work.value) [isPlaying.value, step.value] = [false, Infinity];
});
