/** The worker. It holds nothing that the page cannot give it again, so it can be replaced at any time. */

import init from "../../pkg/candycorn_web";
import * as editing from "../edit/worker";
import * as keeping from "../keep/worker";
import * as making from "../make/worker";
import * as opening from "../open/worker";
import * as watching from "../watch/worker";

const calls = { ...opening, ...watching, ...editing, ...making, ...keeping };

export type Calls = typeof calls;
export type Request =
  { module: WebAssembly.Module } | { id: number; name: keyof Calls; args: unknown[] };
export type Reply = { id: number } & ({ result: unknown } | { error: string; hasCrashed: boolean });

/** The typed arrays in a result, which are handed over and not copied. */
function buffers(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (value && typeof value === "object")
    Object.values(value).forEach((it) => buffers(it, found));
  return found;
}

async function handle(request: Request): Promise<void> {
  if ("module" in request) {
    await init({ module_or_path: request.module });
    return;
  }
  const { id, name, args } = request;
  try {
    const result = await (calls[name] as (...args: unknown[]) => unknown)(...args);
    postMessage({ id, result } satisfies Reply, { transfer: [...buffers(result)] });
  } catch (error) {
    // The library's messages come as plain errors. A file that has gone is no crash either.
    const isMessage =
      error instanceof DOMException || (error instanceof Error && error.name === "Error");
    postMessage({
      id,
      error: isMessage ? error.message : String(error),
      hasCrashed: !isMessage,
    } satisfies Reply);
  }
}

let turn = Promise.resolve();
onmessage = ({ data }: MessageEvent<Request>) => {
  turn = turn.then(() => handle(data)).catch(reportError);
};
