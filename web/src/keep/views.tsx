import { signal } from "@preact/signals";
import { call } from "../engine/client";
import type { Maze, Output } from "../engine/types";
import { picture, showsPicture } from "../open/picture";
import { walks, work, type Work } from "../work/history";
import { begin, say } from "../work/tasks";
import { fragmentOf } from "./link";

const KINDS: [Output["kind"], string, string][] = [
  ["pdf", "PDF with answers", "application/pdf"],
  ["png", "PNG", "image/png"],
  ["svg", "SVG", "image/svg+xml"],
  ["gif", "Animated GIF", "image/gif"],
  ["txt", "Text", "text/plain"],
];
/** The places where US paper is the usual one. */
const LETTER = /-(US|CA|MX|PH)$/;

const paper = signal<Output["paper"]>(LETTER.test(navigator.language) ? "letter" : "a4");
const link = signal<{ maze: Maze; address: string } | null>(null);

function download(content: BlobPart, type: string, name: string): void {
  const anchor = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([content], { type })),
    download: name,
  });
  anchor.click();
  // The browser reads the file some time after the click, so it cannot be released at once.
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

function stem({ maze, source }: Work): string {
  const name = maze.name ?? source?.name.replace(/\.\w+$/, "") ?? "";
  return (
    name
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 60) || "maze"
  );
}

function withWork(doing: string, task: (shown: Work) => Promise<void>): void {
  begin(doing, async () => {
    if (work.value) await task(work.value);
  });
}

function save(kind: Output["kind"], type: string): void {
  withWork("Drawing", async (shown) => {
    const onPicture = !!picture.value && showsPicture.value && kind !== "gif";
    const routes =
      kind === "pdf" && walks.value.length === 0 ? (["shortest"] as const) : walks.value;
    const [bytes, warnings] = await call(
      "draw",
      { maze: shown.maze, source: shown.source },
      { kind, routes: [...routes], onPicture, paper: paper.value },
    );
    download(bytes as Uint8Array<ArrayBuffer>, type, `${stem(shown)}.${kind}`);
    if (warnings.length > 0) say(warnings.join(" "));
  });
}

function saveAnswers(): void {
  withWork("Solving", async (shown) => {
    if (shown.source)
      download(await call("answers", shown.source), "text/plain", `${stem(shown)}-answers.txt`);
  });
}

function share(): void {
  withWork("Packing", async ({ maze }) => {
    link.value = { maze, address: new URL(await fragmentOf(maze), location.href).href };
    try {
      await navigator.clipboard.writeText(link.value.address);
      say("The link is copied.");
    } catch {
      say("The browser would not copy the link, so copy it from its box.");
    }
  });
}

export function KeepPanel() {
  const count = work.value?.source?.count ?? 1;
  return (
    <>
      <p>Drawings have the routes that are switched on. Switch them all off for the bare puzzle.</p>
      <div class="fields">
        {KINDS.map(([kind, name, type]) => (
          <button
            key={kind}
            type="button"
            class={kind === "pdf" ? "wide" : ""}
            onClick={() => save(kind, type)}
          >
            {name}
          </button>
        ))}
        {count > 1 && (
          <button type="button" class="wide" onClick={saveAnswers}>
            The counts of every maze in the file
          </button>
        )}
        <label class="wide">
          Paper
          <select
            value={paper}
            onChange={(event) => (paper.value = event.currentTarget.value as Output["paper"])}
          >
            <option value="a4">A4</option>
            <option value="letter">US Letter</option>
          </select>
        </label>
        <button type="button" class="wide" onClick={share}>
          Copy a link to this maze
        </button>
        {link.value && link.value.maze === work.value?.maze && (
          <label class="wide">
            Link
            <input
              type="text"
              readOnly
              value={link.value.address}
              onFocus={(event) => event.currentTarget.select()}
            />
          </label>
        )}
      </div>
      <p class="quiet">
        Your work stays in this browser. Nothing that you open leaves this device.
      </p>
    </>
  );
}
