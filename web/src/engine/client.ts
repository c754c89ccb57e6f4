/** Calls into the worker. Cancelling replaces the worker, and so does a crash. */

import library from "virtual:library";
import type { Calls, Reply, Request } from "./worker";
import EngineWorker from "./worker?worker&inline";

export class Cancelled extends Error {}

const CRASHED = "That went wrong, perhaps for lack of memory. Your maze is as it was.";

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(library);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

const compiled = compile();
const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
let worker: Worker | null = null;
let lastId = 0;
let isHalted = false;

function start(module: WebAssembly.Module): Worker {
  const started = new EngineWorker();
  started.onerror = (event) => {
    event.preventDefault();
    stop(new Error(CRASHED));
  };
  started.onmessage = ({ data }: MessageEvent<Reply>) => {
    if ("result" in data) waiting.get(data.id)?.resolve(data.result);
    else if (data.hasCrashed) stop(new Error(CRASHED, { cause: data.error }));
    else waiting.get(data.id)?.reject(new Error(data.error));
    waiting.delete(data.id);
  };
  started.postMessage({ module } satisfies Request);
  return started;
}

function stop(why: Error): void {
  worker?.terminate();
  worker = null;
  for (const call of waiting.values()) call.reject(why);
  waiting.clear();
}

/** Ends every call that is under way, and refuses others until `resume`. */
export function halt(): void {
  isHalted = true;
  stop(new Cancelled());
}

export function resume(): void {
  isHalted = false;
}

export async function call<Name extends keyof Calls>(
  name: Name,
  ...args: Parameters<Calls[Name]>
): Promise<Awaited<ReturnType<Calls[Name]>>> {
  const module = await compiled;
  if (isHalted) throw new Cancelled();
  const id = ++lastId;
  (worker ??= start(module)).postMessage({ id, name, args } satisfies Request);
  return await new Promise<Awaited<ReturnType<Calls[Name]>>>((resolve, reject) => {
    waiting.set(id, { resolve, reject });
  });
}
