import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Origin, Reading, Source } from "../engine/types";
import { Icon } from "../shell/icons";
import { work } from "../work/history";
import { begin } from "../work/tasks";
import { EXAMPLES } from "./examples";
import { menus, open, refused, reopen } from "./open";
import { picture, showsPicture } from "./picture";

interface PickerProps {
  children: ComponentChildren;
  onFile: (file: File) => void;
  class?: string;
  isCamera?: boolean;
}

export function FileButton({ children, onFile, isCamera, ...rest }: PickerProps) {
  const input = useRef<HTMLInputElement>(null);
  const take = () => {
    const file = input.current?.files?.[0];
    if (file) onFile(file);
    if (input.current) input.current.value = "";
  };
  return (
    <>
      <button type="button" {...rest} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={take}
        {...(isCamera && { accept: "image/*", capture: "environment" })}
      />
    </>
  );
}

export function OpenButtons() {
  const onFile = (file: File) => open(file, file.name);
  return (
    <div class="cluster openers">
      <FileButton class="primary" onFile={onFile}>
        Open a maze
      </FileButton>
      <FileButton class="camera" onFile={onFile} isCamera>
        Take a photo
      </FileButton>
    </div>
  );
}

export function Examples() {
  return (
    <div class="examples" role="group" aria-label="Examples">
      <span>Drop or paste a picture or text, or try</span>
      {Object.entries(EXAMPLES).map(([name, load]) => (
        <button key={name} type="button" class="chip" onClick={() => begin("Opening", load)}>
          {name}
        </button>
      ))}
    </div>
  );
}

/** What the maze is, where it came from, and what was assumed on the way. */
export function About() {
  if (!work.value) return null;
  const { maze, source } = work.value;
  const [width, height] = [maze.cols, maze.rows].map((side) =>
    maze.unit === "cells" ? side >> 1 : side,
  );
  return (
    <section class="about" aria-label="This maze">
      <h2>{maze.name ?? source?.name ?? "Your maze"}</h2>
      <p class="quiet">
        {width} × {height} {maze.unit}
        {source && `, read as ${source.format}`}
      </p>
      {source && source.count > 1 && <Pager source={source} />}
      {source?.warnings.map((warning) => (
        <p key={warning} class="inferred">
          {warning}
        </p>
      ))}
      {picture.value && (
        <label class="check">
          <input
            type="checkbox"
            checked={showsPicture}
            onChange={() => (showsPicture.value = !showsPicture.value)}
          />
          Picture <span class="quiet">(off shows the walls as read)</span>
        </label>
      )}
      {refused.value && refused.value.file !== source?.file ? (
        <ReadingForm
          key={refused.value.name}
          origin={refused.value}
          summary={`Try ${refused.value.name} another way`}
        />
      ) : (
        source &&
        !source.seen && (
          <ReadingForm key={source.id} origin={source} summary="Change how it is read" />
        )
      )}
    </section>
  );
}

function Pager({ source }: { source: Source }) {
  // A bad maze is not shown, but it can be paged past.
  const index = refused.value?.file === source.file ? refused.value.index : source.index;
  const go = (to: number) => reopen(source, { index: Math.max(0, Math.min(to, source.count - 1)) });
  return (
    <div class="cluster pager">
      <Icon
        name="back"
        label="Previous maze"
        disabled={index === 0}
        onClick={() => go(index - 1)}
      />
      <label>
        Maze{" "}
        <input
          type="number"
          min={1}
          max={source.count}
          value={index + 1}
          onChange={(event) => go(Math.floor(event.currentTarget.valueAsNumber || 1) - 1)}
        />{" "}
        of {source.count.toLocaleString("en")}
      </label>
      <Icon
        name="forward"
        label="Next maze"
        disabled={index + 1 === source.count}
        onClick={() => go(index + 1)}
      />
    </div>
  );
}

function ReadingForm({ origin, summary }: { origin: Origin; summary: string }) {
  const [reading, setReading] = useState(origin.reading);
  const set = (changes: Partial<Reading>) => setReading({ ...reading, ...changes });
  const submit = (event: Event) => {
    event.preventDefault();
    reopen(origin, { reading });
  };
  return (
    <details>
      <summary>{summary}</summary>
      <form class="fields" onSubmit={submit}>
        <label class="wide">
          Format
          <select
            value={reading.format ?? ""}
            onChange={(event) => set({ format: event.currentTarget.value || null })}
          >
            <option value="">Go by the content</option>
            {menus.value.formats.map(([name, what]) => (
              <option key={name} value={name}>
                {name}: {what}
              </option>
            ))}
          </select>
        </label>
        <label>
          Wall symbols
          <input
            type="text"
            value={reading.wall}
            onInput={(event) => set({ wall: event.currentTarget.value })}
          />
        </label>
        <label>
          Floor symbols
          <input
            type="text"
            value={reading.floor}
            onInput={(event) => set({ floor: event.currentTarget.value })}
          />
        </label>
        <button class="wide">Read it again</button>
      </form>
    </details>
  );
}
