/** The list of mazes. Each is saved as it changes, and one that cannot be stays in memory. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { newId, type Maze } from "../engine/types";
import { settings, type Settings } from "../make/settings";
import { picture } from "../open/picture";
import { thumbnailOf } from "../stage/thumbnail";
import { history, historyOf, show, type History, type Work } from "../work/history";
import { begin, say } from "../work/tasks";
import * as storage from "./storage";
import type { Card, Kept } from "./storage";

/** The key, in a tab's own storage, of the maze that it shows. */
const SHOWN = "candycorn maze";

/** Why the work is not being kept, if it is not. */
export const trouble = signal<string | null>(null);

const stored = signal<Card[]>([]);
/** What is yet to be written, with null for what is to be deleted. */
const unsaved = signal(new Map<string, Kept | null>());
/** The stamp of each maze as this tab last read or wrote it. */
const stamps = new Map<string, string>();
/** What is shown needs no saving while it is this. */
let clean: [History, Settings] | null = null;

/** The latest first. */
export const cards = computed(() => {
  const others = stored.value.filter(({ id }) => !unsaved.value.has(id));
  const own = [...unsaved.value.values()].flatMap((kept) => (kept ? [kept.card] : []));
  return [...own, ...others].sort((a, b) => b.time - a.time);
});

function complain(error: unknown): void {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  trouble.value = isFull
    ? "This browser’s storage is full, so your latest work will not survive a reload. Save it as a file, or remove some mazes."
    : "This browser’s storage is blocked, so your work will not survive a reload. Save it as a file.";
}

function keptOf({ id, steps, at }: History, drawing: ImageBitmap | null = null): Kept {
  const { maze, source } = steps[at] as Work;
  const card: Card = {
    version: storage.VERSION,
    id,
    stamp: newId(),
    time: Date.now(),
    title: titleOf({ maze, source }),
    thumbnail: thumbnailOf(maze, drawing),
    keys: steps.map((step) => step.key),
    at,
    from: source && { batch: source.batch, index: source.index },
    settings: settings.peek(),
  };
  return { card, steps };
}

export function titleOf({ maze, source }: Pick<Work, "maze" | "source">): string {
  return maze.name ?? source?.name ?? "Your maze";
}

function hold(id: string, kept: Kept | null | undefined): void {
  const next = new Map(unsaved.peek());
  if (kept === undefined) next.delete(id);
  else next.set(id, kept);
  unsaved.value = next;
}

/** Where another tab has changed the same maze, this tab's goes on as a copy. */
async function write(id: string): Promise<void> {
  const kept = unsaved.peek().get(id);
  if (kept === undefined) return;
  if (await storage.writeMaze(id, kept, stamps.get(id))) {
    stored.value = [...stored.peek().filter((it) => it.id !== id), ...(kept ? [kept.card] : [])];
    if (kept) stamps.set(id, kept.card.stamp);
    if (unsaved.peek().get(id) === kept) hold(id, undefined);
    return;
  }
  const [latest, copy] = [unsaved.peek().get(id), newId()];
  hold(id, undefined);
  if (latest) save(copy, { ...latest, card: { ...latest.card, id: copy } });
  if (latest && history.peek().id === id) history.value = { ...history.peek(), id: copy };
  await refresh();
}

let turn = Promise.resolve();

/** Tries all that is unsaved, and deletions first, since they may make room. */
function save(id: string, kept: Kept | null): void {
  hold(id, kept);
  turn = turn.then(async () => {
    const ids = [...unsaved.peek()].sort((a, b) => Number(!!a[1]) - Number(!!b[1]));
    const results = [];
    for (const [id] of ids) results.push(...(await Promise.allSettled([write(id)])));
    const failure = results.find((result) => result.status === "rejected");
    if (failure) complain(failure.reason);
    else trouble.value = null;
  });
}

export async function refresh(): Promise<void> {
  stored.value = await storage.readCards().catch(() => stored.peek());
}

async function find(id: string): Promise<Kept | null> {
  await turn;
  const held = unsaved.peek().get(id);
  if (held !== undefined) return held;
  const kept = await storage.readMaze(id);
  if (kept && id !== history.peek().id) stamps.set(id, kept.card.stamp);
  return kept;
}

function markClean(): void {
  clean = [history.peek(), settings.peek()];
}

export async function reopen(id: string): Promise<void> {
  if (id === history.value.id) return;
  const kept = await find(id);
  if (!kept) throw new Error("That maze has been removed in another tab.");
  await show({ id, steps: kept.steps, at: kept.card.at }, () => {
    settings.value = kept.card.settings;
    markClean();
  });
}

/** Shows a maze that goes on the list only once it is changed. */
export function showInPassing(work: Work): Promise<void> {
  return show(historyOf([work]), markClean);
}

/** Version 1 kept only the last steps, so a maze's only step may be an edit. */
function isAsRead(steps: Work[]): boolean {
  return steps.length === 1 && !steps[0]?.isEdited;
}

/** Takes a maze off the list, if it is as its file has it. */
export function forget({ id, steps }: History): void {
  if (isAsRead(steps)) save(id, null);
}

export function remove({ id, title }: Card): void {
  begin({ doing: "Removing", place: "keep" }, async () => {
    const kept = await find(id);
    save(id, null);
    if (kept) say(`“${title}” is removed.`, { label: "Put it back", act: () => save(id, kept) });
  });
}

/** The card of one maze of a file, if it has one. */
export function cardOf(batch: string, index: number): Card | undefined {
  return cards.value.find(({ from }) => from?.batch === batch && from.index === index);
}

/** The mazes of a file that are no longer as it has them, by their indices. */
export async function editsOf(batch: string): Promise<Map<number, Maze>> {
  const edits = new Map<number, Maze>();
  for (const { id, from } of cards.value.toReversed().filter((it) => it.from?.batch === batch)) {
    const kept = await find(id);
    const step = kept && !isAsRead(kept.steps) ? kept.steps[kept.card.at] : null;
    if (from && step && !step.source?.damage) edits.set(from.index, step.maze);
  }
  return edits;
}

/** In version 1, a step that is no edit is another maze. */
async function migrate(): Promise<void> {
  const groups: Work[][] = [];
  for (const work of await storage.readFirstVersion()) {
    if (work.isEdited && groups.length > 0) groups.at(-1)?.push(work);
    else groups.push([work]);
  }
  const mazes = groups.map((works) => keptOf(historyOf(works)));
  mazes.forEach(({ card }, index) => (card.time += index - mazes.length));
  if (mazes.length === 0) return;
  await storage.replaceFirstVersion(mazes).catch((error: unknown) => {
    for (const kept of mazes) hold(kept.card.id, kept);
    complain(error);
  });
}

/** Shows the maze that this tab had, or else the latest. */
export async function restore(): Promise<void> {
  let own: string | null = null;
  try {
    await migrate();
    await refresh();
    own = sessionStorage.getItem(SHOWN);
  } catch (error) {
    complain(error);
  }
  const card = cards.value.find(({ id }) => id === own) ?? cards.value[0];
  if (card) await reopen(card.id);
}

/** Saves each change from now on. */
export function keepSaving(): void {
  addEventListener("focus", () => void refresh());
  effect(() => {
    const [shown, form] = [history.value, settings.value];
    const drawing = shown.steps[shown.at]?.maze.graph ? picture.value : null;
    if (shown.at < 0) return;
    try {
      sessionStorage.setItem(SHOWN, shown.id);
    } catch {
      // Saving the maze fails too, and says so.
    }
    if (shown !== clean?.[0] || form !== clean[1])
      untracked(() => save(shown.id, keptOf(shown, drawing)));
  });
}
