/**
 * Mazes in IndexedDB. People keep them, so every version must stay readable.
 *
 * Version 2 has these records for each maze:
 *
 *     card/ID              its `Card`
 *     maze/ID/step/KEY     each step, with the id of its source in place of that
 *     maze/ID/source/KEY   each source
 *
 * Version 1 is the one record `current`, which holds the last steps of any mazes.
 */

import type { Source } from "../engine/types";
import type { Settings } from "../make/settings";
import type { Step, Work } from "../work/history";

export const VERSION = 2;
const [DATABASE, STORE, FIRST_VERSION] = ["candycorn", "work", "current"];

export interface Card {
  version: number;
  id: string;
  /** New at each change, by which a tab knows that another has written here. */
  stamp: string;
  time: number;
  title: string;
  /** A data URL. */
  thumbnail: string;
  keys: string[];
  at: number;
  /** The file that it is a maze of, and its place in that. */
  from: { batch: string; index: number } | null;
  /** The Make tab, as it was while this maze was shown. */
  settings: Settings;
}

export interface Kept {
  card: Card;
  steps: Step[];
}

type StoredStep = Omit<Step, "source"> & { source: string | null };

let database: Promise<IDBDatabase> | null = null;

function answer<T>(request: IDBRequest): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result as T);
    request.onerror = () => reject(request.error ?? new Error());
  });
}

/** Does all that `ask` does, or none of it. */
async function transact<T>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => Promise<T>,
): Promise<T> {
  if (!database) {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = answer(opening);
  }
  const transaction = (await database).transaction(STORE, mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error());
  });
  const asked = ask(transaction.objectStore(STORE));
  asked.catch(() => transaction.error ?? transaction.abort());
  return (await Promise.all([asked, ended]))[0];
}

const under = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** Those of a later version are left alone. */
export async function readCards(): Promise<Card[]> {
  const all = await transact("readonly", (store) => answer<Card[]>(store.getAll(under("card/"))));
  return all.filter((card) => card.version === VERSION);
}

export function readMaze(id: string): Promise<Kept | null> {
  return transact("readonly", async (store) => {
    const [card, steps, sources] = await Promise.all([
      answer<Card | undefined>(store.get(`card/${id}`)),
      answer<StoredStep[]>(store.getAll(under(`maze/${id}/step/`))),
      answer<Source[]>(store.getAll(under(`maze/${id}/source/`))),
    ]);
    if (!card) return null;
    const whole = (step: StoredStep) => ({
      ...step,
      source: sources.find((it) => it.id === step.source) ?? null,
    });
    const ordered = card.keys.flatMap((key) => steps.filter((step) => step.key === key));
    return { card, steps: ordered.map(whole) };
  });
}

async function put(store: IDBObjectStore, { card, steps }: Kept): Promise<void> {
  const wanted = new Map<string, unknown>();
  for (const { source, ...step } of steps) {
    wanted.set(`maze/${card.id}/step/${step.key}`, { ...step, source: source?.id ?? null });
    if (source) wanted.set(`maze/${card.id}/source/${source.id}`, source);
  }
  for (const key of await answer<string[]>(store.getAllKeys(under(`maze/${card.id}/`)))) {
    if (!wanted.delete(key)) store.delete(key);
  }
  for (const [key, value] of wanted) store.put(value, key);
  store.put(card, `card/${card.id}`);
}

/** Writes a maze, or deletes it for null. Returns false if its stamp is no longer the one `expected`. */
export function writeMaze(id: string, kept: Kept | null, expected?: string): Promise<boolean> {
  return transact("readwrite", async (store) => {
    const stored = await answer<Card | undefined>(store.get(`card/${id}`));
    if (stored && stored.stamp !== expected) return false;
    if (kept) await put(store, kept);
    else for (const keys of [`card/${id}`, under(`maze/${id}/`)]) store.delete(keys);
    return true;
  });
}

/** The steps that version 1 left, up to the one that was shown. */
export async function readFirstVersion(): Promise<Work[]> {
  const saved = await transact("readonly", (store) =>
    answer<{ version: number; works: Work[] } | undefined>(store.get(FIRST_VERSION)),
  );
  const batched = ({ source, ...work }: Work) => ({
    ...work,
    source: source && { ...source, batch: source.id },
  });
  return saved?.version === 1 ? saved.works.map(batched) : [];
}

export function replaceFirstVersion(mazes: Kept[]): Promise<void> {
  return transact("readwrite", async (store) => {
    for (const kept of mazes) await put(store, kept);
    store.delete(FIRST_VERSION);
  });
}
