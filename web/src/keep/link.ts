/**
 * A maze in a link's fragment. People keep links, so every version must stay readable.
 *
 * Version 1 is `#1.` and then base64url of raw deflate of a maze as JSON, in which `squares` is a
 * string with a digit for each.
 */

import type { Maze, Outline } from "../engine/types";

const LONGEST = 8000;
/** Deflate shrinks by a thousand at most, so this is also the most that a link can unpack to. */
const MOST_SQUARES = 8_000_000;
const TOO_LARGE = "This maze is too large for a link. Save it as a file instead.";
const BROKEN = "This link is broken, perhaps cut short, so its maze was not opened.";

function through(data: BlobPart, stream: GenericTransformStream): Response {
  return new Response(new Blob([data]).stream().pipeThrough(stream));
}

export async function fragmentOf(maze: Maze): Promise<string> {
  if (maze.unit === "pixels" || maze.squares.length > MOST_SQUARES / 2) throw new Error(TOO_LARGE);
  const json = JSON.stringify({ ...maze, squares: maze.squares.join("") });
  const packed = new Uint8Array(
    await through(json, new CompressionStream("deflate-raw")).arrayBuffer(),
  );
  if (packed.length * 4 > LONGEST * 3) throw new Error(TOO_LARGE);
  const text = btoa(String.fromCharCode(...packed));
  return `#1.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The result is unchecked: the library must check it before it is shown. */
export async function mazeIn(fragment: string): Promise<Maze> {
  const [, version, text = ""] = /^#(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (Number(version) > 1) throw new Error("This link was made by a later version of the page.");
  if (version !== "1" || text.length > LONGEST) throw new Error(BROKEN);
  try {
    const packed = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
      it.charCodeAt(0),
    );
    const stored = (await through(
      packed,
      new DecompressionStream("deflate-raw"),
    ).json()) as Outline & { squares: string };
    return { ...stored, squares: Uint8Array.from(stored.squares, Number) };
  } catch (cause) {
    throw new Error(BROKEN, { cause });
  }
}
