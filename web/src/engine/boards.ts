/** In the worker: from plain data to the library's objects, and back. */

import { Board, Opened, type Chart as NativeChart, type Exported } from "../../pkg/candycorn_web";
import { WALKS } from "./types";
import type { Chart, Layer, Maze, Origin, Outline, Output, Saved, Subject, Walk } from "./types";

const TILED_WIDTH = 1600;

/** The picture that was read last. Reading one takes seconds, and every edit needs it. */
let picture: { id: string; board: Board | null } | null = null;

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

/** Frees the library's object once `use` is done with it. */
export function using<Owned extends { free(): void }, T>(owned: Owned, use: (it: Owned) => T): T {
  const result = (() => {
    try {
      return use(owned);
    } catch (error) {
      // After a crash nothing can be freed, and the worker is about to be replaced.
      if (!(error instanceof WebAssembly.RuntimeError)) owned.free();
      throw error;
    }
  })();
  owned.free();
  return result;
}

export async function opened({ file, reading, index }: Origin): Promise<Opened> {
  return new Opened(await bytesOf(file), JSON.stringify(reading), index);
}

export function savedOf(file: Exported): Saved {
  return using(file, ({ bytes, warnings }) => ({ bytes: bytes as Saved["bytes"], warnings }));
}

export function drawn(board: Board, output: Output): Saved {
  return savedOf(board.draw(JSON.stringify(output)));
}

/** A PNG that the page shows in place of its own painting. */
export function pictureOf(board: Board, output: Omit<Output, "kind" | "paper">): Blob {
  return new Blob([drawn(board, { ...output, kind: "png", paper: "a4" }).bytes]);
}

export function keepPicture(id: string, board: Board | null): Board | null {
  picture?.board?.free();
  picture = { id, board };
  return board;
}

/** The library's errors are plain ones. Any other is a crash. */
export function messageOf(error: unknown): string {
  if (error instanceof Error && error.name === "Error") return error.message;
  throw error;
}

/** Null for a picture that only an earlier release could read. Its maze is then shown as it was kept. */
async function reread(source: Origin, seen: Uint8Array): Promise<Board | null> {
  let board: Board | null = null;
  try {
    board = (await opened(source)).into_board();
    board.see(seen);
    return board;
  } catch (error) {
    messageOf(error);
    board?.free();
    return null;
  }
}

export async function boardOf({ maze, source }: Subject): Promise<Board> {
  let lender: Board | null = null;
  if (source?.seen) {
    lender =
      picture?.id === source.id
        ? picture.board
        : keepPicture(source.id, await reread(source, source.seen));
  }
  const { squares, ...outline } = maze;
  const board = new Board(JSON.stringify(outline), squares);
  if (lender) board.borrow_picture(lender);
  return board;
}

export function mazeOf(board: Board): Maze {
  return { ...(JSON.parse(board.outline()) as Outline), squares: board.squares() };
}

export function chartOf(board: Board, walks: Walk[], isOnPicture: boolean): Chart {
  const found = [...board.counts()];
  const counts = Object.fromEntries(found.map((count, index) => [WALKS[index] ?? "", count]));
  const routes = walks.filter((walk) => walk in counts);
  if (board.is_tiled()) {
    const drawing = pictureOf(board, { routes, onPicture: false, width: TILED_WIDTH });
    const cuts = () => Float32Array.of(0, TILED_WIDTH);
    return { xs: cuts(), ys: cuts(), corridor: TILED_WIDTH / 40, lines: {}, counts, drawing };
  }
  return using(board.chart(routes, isOnPicture), (chart) => {
    const line = (index: number) => ({
      points: chart.take_points(index),
      steps: chart.take_steps(index),
    });
    return {
      xs: chart.cuts(0),
      ys: chart.cuts(1),
      corridor: chart.corridor(),
      lines: Object.fromEntries(routes.map((walk, index) => [walk, line(index)])),
      counts,
    };
  });
}

export function layerOf(native: NativeChart, index: number): Layer {
  return using(native, (chart) => ({
    ...(JSON.parse(chart.legend(index)) as Omit<Layer, "tints">),
    tints: chart.take_tints(index),
  }));
}
