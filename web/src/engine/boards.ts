/** In the worker: from plain data to the library's objects, and back. */

import { Board, Opened, type Chart as NativeChart } from "../../pkg/candycorn_web";
import { WALKS } from "./types";
import type { Chart, Layer, Maze, Origin, Outline, Subject, Walk } from "./types";

/** The picture that was read last. Reading one takes seconds, and every edit needs it. */
let picture: { id: string; board: Board } | null = null;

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

export async function read(origin: Origin): Promise<{ board: Board; count: number }> {
  const opened = new Opened(
    await bytesOf(origin.file),
    JSON.stringify(origin.reading),
    origin.index,
  );
  return { count: opened.count, board: opened.into_board() };
}

export function keepPicture(id: string, board: Board): Board {
  picture?.board.free();
  picture = { id, board };
  return board;
}

export async function boardOf({ maze, source }: Subject): Promise<Board> {
  let lender: Board | null = null;
  if (source?.seen) {
    lender =
      picture?.id === source.id
        ? picture.board
        : keepPicture(source.id, (await read(source)).board);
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
  const counts = board.counts();
  const drawn = counts.length > 0 ? walks : [];
  return using(board.chart(drawn, isOnPicture), (chart) => {
    const line = (index: number) => ({
      points: chart.take_points(index),
      steps: chart.take_steps(index),
    });
    return {
      xs: chart.cuts(0),
      ys: chart.cuts(1),
      corridor: chart.corridor(),
      lines: Object.fromEntries(drawn.map((walk, index) => [walk, line(index)])),
      counts: Object.fromEntries(
        WALKS.slice(0, counts.length).map((walk, index) => [walk, counts[index]]),
      ),
    };
  });
}

export function layerOf(native: NativeChart, index: number): Layer {
  return using(native, (chart) => ({
    ...(JSON.parse(chart.legend(index)) as Omit<Layer, "tints">),
    tints: chart.take_tints(index),
  }));
}
