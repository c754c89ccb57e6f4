/** What the Make tab is set to. It is stored with each maze. */

import { signal } from "@preact/signals";
import pumpkin from "../../../samples/pumpkin.txt?raw";
import type { Puzzles, Recipe } from "../engine/types";

export interface Settings {
  /** Its pattern may also be an outline of one's own, "drawn" or "file". */
  puzzles: Puzzles;
  recipe: Recipe;
  shape: "rectangle" | "drawn" | "file";
  drawn: string;
  uploaded: { name: string; file: Blob } | null;
  changes: string;
  mayShorten: boolean;
}

export const USUAL: Settings = {
  puzzles: { level: "easy", pattern: "square", count: 6, seed: "" },
  recipe: {
    width: 16,
    height: 12,
    isThin: true,
    algorithm: "backtracker",
    loops: 0,
    seed: "",
    hasFarDoors: true,
  },
  shape: "rectangle",
  drawn: pumpkin,
  uploaded: null,
  changes: "6",
  mayShorten: false,
};

export const settings = signal(USUAL);

export function set(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
}
