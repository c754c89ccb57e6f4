/** Opening files, and reading them again in another way. */

import { signal } from "@preact/signals";
import { call } from "../engine/client";
import type { Menu, Origin, Reading } from "../engine/types";
import { fresh, push } from "../work/history";
import { begin } from "../work/tasks";
import { isSvg, rasterised } from "./rasterise";

const MOST_BYTES = 256 * 2 ** 20;
export const NO_OPTIONS: Reading = { format: null, wall: "", floor: "", start: null, exit: null };

export const menus = signal<{ formats: Menu; algorithms: Menu }>({ formats: [], algorithms: [] });
/** The file that was last refused, which other settings may yet read. */
export const refused = signal<Origin | null>(null);

export async function read({ name, file, reading, index }: Omit<Origin, "id">): Promise<void> {
  const origin = { id: String(Math.random()), name, file, reading, index };
  try {
    await push(fresh(await call("open", origin)));
    refused.value = null;
  } catch (error) {
    refused.value = origin;
    throw error;
  }
}

/** A copy that the library can read, and that lasts if the file is changed or moved. */
export async function readable(file: Blob): Promise<Blob> {
  if (file.size > MOST_BYTES) {
    throw new Error(
      "The file is past the page's limit of 256 MiB. The command line takes larger ones.",
    );
  }
  return (await isSvg(file)) ? rasterised(file) : new Blob([await file.arrayBuffer()]);
}

export function open(file: Blob, name: string): void {
  begin(
    "Reading",
    async () => read({ name, file: await readable(file), reading: NO_OPTIONS, index: 0 }),
    name,
  );
}

export function reopen(origin: Origin, changes: Partial<Origin>): void {
  begin("Reading", () => read({ ...origin, ...changes }), origin.name);
}

function openFrom(data: DataTransfer | null, nameOfText: string): void {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  if (file) open(file, file.name);
  else if (text?.trim()) open(new Blob([text]), nameOfText);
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
