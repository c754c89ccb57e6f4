/** The scene that the stage paints, and that a drawing is saved from. */

import { computed, signal } from "@preact/signals";
import { placed } from "../edit/stroke";
import { cursor, tool } from "../edit/tools";
import { picture, retouched, showsPicture } from "../open/picture";
import { layer } from "../watch/layers";
import { step } from "../watch/player";
import { chart, walks, work } from "../work/history";
import type { Scene } from "./scene";

const darkness = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(darkness.matches);
darkness.addEventListener("change", () => (isDark.value = darkness.matches));

export const scene = computed<(Scene & { isDark: boolean }) | null>(() => {
  if (!work.value || !chart.value) return null;
  const [{ maze }, { start, exit }] = [work.value, placed.value];
  return {
    maze: { ...maze, start: start ?? maze.start, exits: exit ? [exit] : maze.exits },
    chart: chart.value,
    walks: walks.value,
    step: step.value,
    layer: layer.value,
    picture: showsPicture.value ? picture.value : null,
    retouched: retouched.value,
    cursor: tool.value === "move" ? null : cursor.value,
    isDark: isDark.value,
  };
});
