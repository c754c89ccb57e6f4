/**
 * Work that survives a reload. People keep it, so every version must stay readable.
 *
 * Version 1 is one record in IndexedDB: the last few steps of the history, as plain data.
 */

import { effect, signal } from "@preact/signals";
import { history, latest, type History } from "../work/history";

const VERSION = 1;
const [DATABASE, STORE, KEY] = ["candycorn", "work", "current"];
const MOST_STEPS = 10;
const MOST_SQUARES = 2_000_000;

/** Why the work is not being kept, if it is not. */
export const trouble = signal<string | null>(null);

function describe(error: unknown): string {
  const why =
    error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  return `This browser’s storage is ${why}, so your work will not survive a reload. Save it as a file.`;
}

let database: Promise<IDBDatabase> | null = null;

async function transact<T>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error ?? new Error());
  });
  const transaction = (await database).transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error());
  });
}

let isLater = false;

export async function load(): Promise<History | null> {
  try {
    const saved = await transact<unknown>("readonly", (store) => store.get(KEY));
    if (!saved) return null;
    const { version, works, at } = saved as History & { version: number };
    isLater = version > VERSION;
    if (!isLater) return { works, at };
    trouble.value =
      "A later version of this page has work saved here. It is left alone, and yours is not saved.";
  } catch (error) {
    trouble.value = describe(error);
  }
  return null;
}

let isSaving = false;

/** Writes the latest history, and again if that has changed meanwhile. */
async function save(): Promise<void> {
  isSaving = true;
  for (let saved: History | null = null; saved !== history.peek();) {
    saved = history.peek();
    const works = latest(saved.works.slice(0, saved.at + 1), 2, MOST_STEPS, MOST_SQUARES);
    try {
      await transact("readwrite", (store) =>
        store.put({ version: VERSION, works, at: works.length - 1 }, KEY),
      );
      trouble.value = null;
    } catch (error) {
      trouble.value = describe(error);
    }
  }
  isSaving = false;
}

/** Saves each change from now on. */
export function keepSaving(): void {
  const first = history.peek();
  effect(() => {
    if (history.value !== first && !isSaving && !isLater) void save();
  });
}
