import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Origin, Reading, Rival, Source } from "../engine/types";
import { titleOf } from "../shelf/shelf";
import { Action, Icon, Message } from "../shell/controls";
import { thumbnailOf } from "../stage/thumbnail";
import { work } from "../work/history";
import { begin, isBusy } from "../work/tasks";
import { EXAMPLES } from "./examples";
import { menus, open, openFrom, readAgain, refused, turnTo } from "./open";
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
      <Action {...rest} onClick={() => input.current?.click()}>
        {children}
      </Action>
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
  const paste = (event: ClipboardEvent) => {
    event.preventDefault();
    openFrom(event.clipboardData, "Pasted text");
  };
  // Some phones' keyboards type what is pasted.
  const take = ({ currentTarget: field }: { currentTarget: HTMLTextAreaElement }) => {
    const typed = new DataTransfer();
    typed.setData("text/plain", field.value);
    field.value = "";
    openFrom(typed, "Pasted text");
  };
  return (
    <div class="examples" role="group" aria-label="Examples">
      <textarea
        rows={1}
        aria-label="Paste a maze or a link"
        placeholder="Paste a maze or a link"
        onPaste={paste}
        onChange={take}
      />
      <span>or try</span>
      {Object.entries(EXAMPLES).map(([name, load]) => (
        <Action
          key={name}
          doing="Opening"
          class="chip"
          onClick={() => begin({ doing: "Opening" }, load)}
        >
          {name}
        </Action>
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
  const facts = [!maze.graph && `${width} × ${height} ${maze.unit}`, maze.name && source?.name];
  return (
    <section class="about" aria-label="This maze">
      <h2>{titleOf(work.value)}</h2>
      {!source?.damage && <p class="quiet">{facts.filter(Boolean).join(", ")}</p>}
      {source && source.count > 1 && <Pager source={source} />}
      {source?.damage && <p class="notice error">This maze cannot be read. {source.damage}</p>}
      {source?.warnings.map((warning) => (
        <p key={warning} class="inferred">
          {warning}
        </p>
      ))}
      {picture.value && !maze.graph && (
        <label class="check">
          <input
            type="checkbox"
            checked={showsPicture}
            onChange={() => (showsPicture.value = !showsPicture.value)}
          />
          Picture <span class="quiet">(off shows the walls as read)</span>
        </label>
      )}
      {refused.value?.rivals.length ? <Rivals {...refused.value} /> : null}
      {refused.value && refused.value.origin.batch !== source?.batch ? (
        <ReadingForm
          key={refused.value.origin.batch}
          origin={refused.value.origin}
          summary={`Try ${refused.value.origin.name} another way`}
        />
      ) : (
        source &&
        !source.level &&
        !maze.graph && (
          <ReadingForm key={source.id} origin={source} summary="Change how it is read" />
        )
      )}
    </section>
  );
}

function reread(origin: Origin, reading: Reading): void {
  begin({ doing: "Reading", about: origin.name, place: "reading" }, () =>
    readAgain(origin, reading),
  );
}

function Rivals({ origin, rivals }: { origin: Origin; rivals: Rival[] }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [rivals]);
  return (
    <div ref={box} class="fields rivals" role="group" aria-label="Which is your maze?">
      <h3 class="wide">Which is your maze?</h3>
      {rivals.map(({ text, chosen, maze }) => (
        <Action
          key={text}
          doing="Reading"
          onClick={() => reread(origin, { ...origin.reading, chosen })}
        >
          <img src={thumbnailOf(maze)} alt="" />
          {text}
        </Action>
      ))}
    </div>
  );
}

function Pager({ source }: { source: Source }) {
  const { index, count } = source;
  const go = (to: number) => turnTo(source, Math.max(0, Math.min(to, count - 1)));
  return (
    <div class="cluster pager">
      <Icon
        name="back"
        label="Previous maze"
        disabled={index === 0 || isBusy.value}
        onClick={() => go(index - 1)}
      />
      <label>
        Maze{" "}
        <input
          type="number"
          min={1}
          max={count}
          value={index + 1}
          readOnly={isBusy}
          onChange={(event) => go(Math.floor(event.currentTarget.valueAsNumber || 1) - 1)}
        />{" "}
        of {count.toLocaleString("en")}
      </label>
      <Icon
        name="forward"
        label="Next maze"
        disabled={index + 1 === count || isBusy.value}
        onClick={() => go(index + 1)}
      />
    </div>
  );
}

function ReadingForm({ origin, summary }: { origin: Origin | Source; summary: string }) {
  const [reading, setReading] = useState(origin.reading);
  const set = (changes: Partial<Reading>) => setReading({ ...reading, ...changes, chosen: [] });
  const submit = (event: Event) => {
    event.preventDefault();
    reread(origin, reading);
  };
  const what = "seen" in origin && origin.seen ? "colour" : "symbols";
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
            {menus.value.formats.map(([name, summary]) => (
              <option key={name} value={name}>
                {summary}
              </option>
            ))}
          </select>
        </label>
        <label>
          Wall {what}
          <input
            type="text"
            value={reading.wall}
            onInput={(event) => set({ wall: event.currentTarget.value })}
          />
        </label>
        <label>
          Floor {what}
          <input
            type="text"
            value={reading.floor}
            onInput={(event) => set({ floor: event.currentTarget.value })}
          />
        </label>
        <Action doing="Reading" class="wide">
          Read it again
        </Action>
        <Message place="reading" />
      </form>
    </details>
  );
}
