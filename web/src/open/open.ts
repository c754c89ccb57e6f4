/** Opening files, and reading them again in another way. */

import { effect, signal } from "@preact/signals";
import { call } from "../engine/client";
import {
  newId,
  type Menus,
  type Origin,
  type Reading,
  type Rival,
  type Source,
} from "../engine/types";
import { fragmentIn, mazeIn } from "../keep/link";
import { cardOf, forget, reopen } from "../shelf/shelf";
import { fresh, history, historyOf, push, show, visit, work, type Work } from "../work/history";
import { begin, run } from "../work/tasks";
import { isSvg, rasterised } from "./rasterise";

const MOST_BYTES = 256 * 2 ** 20;
const NO_OPTIONS: Reading = { format: null, wall: "", floor: "", start: null, exit: null };

export const menus = signal<Menus>({ formats: [], algorithms: [], levels: [], outlines: [] });
/** The file that was last refused, which other settings may yet read, and its close readings. */
export const refused = signal<{ origin: Origin; rivals: Rival[] } | null>(null);

effect(() => {
  if (visit.value) refused.value = null;
});

/** Reads a maze, and gives it to `take`. */
async function read(given: Origin, take: (work: Work) => Promise<void>): Promise<void> {
  const origin = { ...given, id: newId() };
  const { subject, fault, rivals } = await call("open", origin);
  const hasLostEnds = !!fault && !!origin.reading.start && !!origin.reading.exit;
  const isTaken = !!subject && !hasLostEnds;
  if (isTaken) await take(fresh(subject));
  refused.value = isTaken && rivals.length === 0 ? null : { origin, rivals };
  if (!isTaken) throw new Error(fault);
}

const showAlone = (next: Work) => show(historyOf([next]));

/** Opens the first maze of a file. A file of puzzles has a `level`. */
export function readFile(name: string, file: Blob, level?: string): Promise<void> {
  return read(
    { id: "", batch: newId(), level, name, file, reading: NO_OPTIONS, index: 0 },
    showAlone,
  );
}

/** Reads a file in another way. For the maze that is shown, that is a step which can be undone. */
export function readAgain(origin: Origin, reading: Reading): Promise<void> {
  return read(
    { ...origin, reading },
    origin.batch === work.value?.source?.batch ? push : showAlone,
  );
}

/** Shows another maze of the same file, as it was left if it has been changed. */
export function turnTo(source: Source, index: number): void {
  begin({ doing: "Reading", about: source.name }, async () => {
    const [left, card] = [history.value, cardOf(source.batch, index)];
    if (card) await reopen(card.id);
    else await read({ ...source, index }, showAlone);
    if (left.id !== history.value.id) forget(left);
  });
}

export function follow(fragment: string): void {
  void run({ doing: "Opening the link" }, async () =>
    showAlone(fresh({ maze: await mazeIn(fragment), source: null })),
  );
}

/** A copy that the library can read, and that lasts if the file is changed or moved. */
export async function readable(file: Blob): Promise<Blob> {
  if (file.size > MOST_BYTES) {
    throw new Error("The file is past the page's limit of 256 MiB.");
  }
  return (await isSvg(file)) ? rasterised(file) : new Blob([await file.arrayBuffer()]);
}

export function open(file: Blob, name: string): void {
  begin({ doing: "Reading", about: name }, async () => readFile(name, await readable(file)));
}

/** Opens a file, a link or a text. */
export function openFrom(data: DataTransfer | null, nameOfText: string): void {
  const [file, text = ""] = [data?.files[0], data?.getData("text/plain")];
  const fragment = fragmentIn(text);
  if (file) open(file, file.name);
  else if (fragment) follow(fragment);
  else if (text.trim()) open(new Blob([text]), nameOfText);
}

/** Takes whatever is dropped on the page, or pasted outside a field. */
export function acceptDropsAndPastes(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFrom(event.dataTransfer, "Dropped text");
  });
  addEventListener("paste", (event) => {
    if (!isTyping(event)) openFrom(event.clipboardData, "Pasted text");
  });
}

export function isTyping({ target }: Event): boolean {
  return (
    target instanceof Element && target.matches("textarea, input[type=text], input[type=number]")
  );
}
