/** Saving what is shown as a file. */

import { signal } from "@preact/signals";
import { call } from "../engine/client";
import { visitorsFor, type Output, type Paper, type Saved, type SavedLayer } from "../engine/types";
import { editsOf, titleOf } from "../shelf/shelf";
import { scene } from "../stage/shown";
import { layerKind } from "../watch/layers";
import { work, type Work } from "../work/history";
import { begin, say, type Place } from "../work/tasks";

/** The places where US paper is the usual one. */
const LETTER = /-(US|CA|MX|PH)$/;

export const paper = signal<Paper>(LETTER.test(navigator.language) ? "letter" : "a4");

function download({ bytes, warnings }: Saved, name: string): void {
  const anchor = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" })),
    download: name,
  });
  anchor.click();
  // The browser reads the file some time after the click, so it cannot be released at once.
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
  say(warnings.join(" "));
}

function save(ending: string, place: Place, make: (shown: Work) => Promise<Saved | string>): void {
  begin({ doing: "Saving", place }, async () => {
    if (!work.value) return;
    const title = titleOf(work.value).replace(/\.\w+$/, "");
    const stem = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
    const made = await make(work.value);
    download(
      typeof made === "string" ? { bytes: new TextEncoder().encode(made), warnings: [] } : made,
      `${stem.slice(0, 60) || "maze"}${ending}`,
    );
  });
}

function shownLayer(): SavedLayer | undefined {
  if (!scene.value?.layer) return undefined;
  const { maze, layer } = scene.value;
  if (layerKind.value === "distances") return { kind: "distances" };
  if (layerKind.value) return { kind: "heat", visitors: visitorsFor(maze) };
  const squares: number[] = [];
  layer.tints.forEach((tint, index) => tint && squares.push(index));
  return { kind: "changes", squares };
}

/** Draws the scene that is on the stage. An animation has only the maze and its routes. */
export function saveDrawing(kind: Output["kind"]): void {
  save(`.${kind}`, "keep", ({ maze, source }) => {
    const isStill = kind !== "gif";
    const output: Output = {
      kind,
      routes: scene.value?.walks ?? [],
      onPicture: isStill && !!source?.seen && !!scene.value?.picture,
      paper: paper.value,
      layer: isStill ? shownLayer() : undefined,
    };
    return call("draw", { maze, source }, output);
  });
}

export function saveText(): void {
  save(work.value?.maze.graph ? ".json" : ".txt", "keep", ({ maze }) => call("text", maze));
}

export function saveAnswers(): void {
  save("-answers.txt", "keep", async ({ source }) =>
    source ? call("answers", source, await editsOf(source.batch)) : "",
  );
}

export function saveSheet(): void {
  save("-sheet.pdf", "puzzles", async ({ source }) =>
    source ? call("sheet", source, await editsOf(source.batch), paper.value) : "",
  );
}

export function saveChanges(): void {
  save("-changes.txt", "improve", ({ improvement }) => {
    const lines = improvement?.report.changes.map((it) => `${it.action} ${it.reference}\n`);
    return Promise.resolve(lines?.join("") ?? "");
  });
}
