import { signal } from "@preact/signals";
import type { Maze, Paper } from "../engine/types";
import { Shelf } from "../shelf/views";
import { Action, Message } from "../shell/controls";
import { layer } from "../watch/layers";
import { walks, work } from "../work/history";
import { begin, say } from "../work/tasks";
import { isServed, linkTo } from "./link";
import { paper, saveAnswers, saveDrawing, saveText } from "./saving";

const link = signal<{ maze: Maze; address: string } | null>(null);

function share(): void {
  begin({ doing: "Packing", place: "keep" }, async () => {
    if (!work.value) return;
    link.value = { maze: work.value.maze, address: await linkTo(work.value.maze) };
    const use = isServed() ? "" : " Anyone who has this page can paste it in.";
    try {
      await navigator.clipboard.writeText(link.value.address);
      say(`The link is copied.${use}`);
    } catch {
      say(`The browser would not copy the link, so copy it from its box.${use}`);
    }
  });
}

export function PaperField() {
  return (
    <label>
      Paper
      <select
        value={paper}
        onChange={(event) => (paper.value = event.currentTarget.value as Paper)}
      >
        <option value="a4">A4</option>
        <option value="letter">US Letter</option>
      </select>
    </label>
  );
}

export function KeepPanel() {
  const [maze, source] = [work.value?.maze, work.value?.source];
  const hasRoutes = walks.value.length > 0;
  const saving = { doing: "Saving", disabled: !maze || !!source?.damage };
  const isStill = !hasRoutes || !!maze?.graph || maze?.unit === "pixels";
  return (
    <>
      <p>A drawing has what is on the screen. Switch the routes off for the bare puzzle.</p>
      <div class="fields">
        <Action {...saving} onClick={() => saveDrawing("pdf")}>
          {hasRoutes && !layer.value ? "PDF with answers" : "PDF"}
        </Action>
        <PaperField />
        <Action {...saving} onClick={() => saveDrawing("png")}>
          PNG
        </Action>
        <Action {...saving} onClick={() => saveDrawing("svg")}>
          SVG
        </Action>
        <Action
          {...saving}
          disabled={saving.disabled || isStill}
          onClick={() => saveDrawing("gif")}
        >
          Animated GIF
        </Action>
        <Action {...saving} onClick={saveText}>
          Text
        </Action>
        {source && source.count > 1 && (
          <Action doing="Saving" class="wide" onClick={saveAnswers}>
            The counts of every maze in the file
          </Action>
        )}
        <Action {...saving} class="wide" onClick={share}>
          Copy a link to this maze
        </Action>
        {link.value && link.value.maze === maze && (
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
      <Message place="keep" />
      <Shelf />
      <p class="quiet">
        Your work stays in this browser. Nothing that you open leaves this device.
      </p>
    </>
  );
}
