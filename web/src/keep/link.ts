/**
 * A maze in a link's fragment. People keep links, so every version must stay readable.
 *
 * Version 2 is `#2.` and then base64url of gzip, which has a checksum, of a maze as JSON. In that,
 * `squares` is a string with a digit for each. Version 1 has raw deflate in place of gzip.
 */

import { call, Cancelled } from "../engine/client";
import type { Maze, Outline } from "../engine/types";

const LONGEST = 8000;
/** Deflate shrinks by a thousand at most, so this is also the most that a link can unpack to. */
const MOST_SQUARES = 8_000_000;
const TOO_LARGE = "This maze is too large for a link. Save it as a file instead.";
const BROKEN = "This link is broken, perhaps cut short, so its maze was not opened.";

/** It reads by hand, since Firefox reports a `Response`'s bad stream even if that is caught. */
async function through(data: BlobPart, stream: GenericTransformStream): Promise<Blob> {
  const parts: BlobPart[] = [];
  const sink = new WritableStream<BlobPart>({ write: (part) => void parts.push(part) });
  await new Blob([data]).stream().pipeThrough<BlobPart>(stream).pipeTo(sink);
  return new Blob(parts);
}

async function fragmentOf(maze: Maze): Promise<string> {
  if (maze.unit === "pixels" || maze.squares.length > MOST_SQUARES / 2) throw new Error(TOO_LARGE);
  const json = JSON.stringify({ ...maze, squares: maze.squares.join("") });
  const packed = new Uint8Array(
    await (await through(json, new CompressionStream("gzip"))).arrayBuffer(),
  );
  if (packed.length * 4 > LONGEST * 3) throw new Error(TOO_LARGE);
  const text = btoa(String.fromCharCode(...packed));
  return `#2.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** A page on disk has an address that is its owner's alone, so there the link is only for pasting. */
export async function linkTo(maze: Maze): Promise<string> {
  const fragment = await fragmentOf(maze);
  return isServed() ? location.origin + location.pathname + fragment : `candycorn${fragment}`;
}

export function isServed(): boolean {
  return location.protocol.startsWith("http");
}

/** The fragment of a text that is a link. */
export function fragmentIn(text: string): string | undefined {
  return /^(?:candycorn|(?:https?|file):[^#\n]*)?(#\d+\.\S*)$/.exec(text.trim())?.[1];
}

export async function mazeIn(fragment: string): Promise<Maze> {
  const [, version, text = ""] = /^#(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (Number(version) > 2) throw new Error("This link was made by a later version of the page.");
  if (!["1", "2"].includes(version ?? "") || text.length > LONGEST) throw new Error(BROKEN);
  try {
    const packed = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
      it.charCodeAt(0),
    );
    const unpacking = new DecompressionStream(version === "1" ? "deflate-raw" : "gzip");
    const json = await (await through(packed, unpacking)).text();
    const stored = JSON.parse(json) as Outline & { squares: string };
    return await call("checked", { ...stored, squares: Uint8Array.from(stored.squares, Number) });
  } catch (cause) {
    throw cause instanceof Cancelled ? cause : new Error(BROKEN, { cause });
  }
}
