import { answers as nativeAnswers, Opened, Sheet } from "../../pkg/candycorn_web";
import { boardOf, bytesOf, drawn, mazeOf, savedOf, using } from "../engine/boards";
import type { Maze, Output, Paper, Saved, Source, Subject } from "../engine/types";

export async function draw(subject: Subject, output: Output): Promise<Saved> {
  return using(await boardOf(subject), (board) => drawn(board, output));
}

export async function text(maze: Maze): Promise<Saved> {
  return using(await boardOf({ maze, source: null }), (board) => savedOf(board.text()));
}

/** A maze from a link, as the library has it once it has checked it. */
export async function checked(maze: Maze): Promise<Maze> {
  return using(await boardOf({ maze, source: null }), mazeOf);
}

/** A line for each maze of a file, with `edits` in place of those that it has. */
export async function answers(source: Source, edits: Map<number, Maze>): Promise<string> {
  const [bytes, start] = [await bytesOf(source.file), performance.now()];
  const lines = nativeAnswers(bytes, JSON.stringify(source.reading)).split("\n");
  performance.measure("answers", { start });
  for (const [index, maze] of edits) {
    const board = await boardOf({ maze, source: null });
    lines[index] = using(board, (it) => it.lack() ?? it.counts().slice(0, 3).join(" "));
  }
  return lines.join("\n");
}

/** A file's puzzles as a PDF, with `edits` likewise. */
export async function sheet(
  source: Source,
  edits: Map<number, Maze>,
  paper: Paper,
): Promise<Saved> {
  const [bytes, reading] = [await bytesOf(source.file), JSON.stringify(source.reading)];
  const book = new Sheet(source.level ?? "medium", paper, source.count);
  for (let index = 0; index < source.count; index++) {
    const maze = edits.get(index);
    const board = maze
      ? await boardOf({ maze, source: null })
      : new Opened(bytes, reading, index).into_board();
    using(board, (it) => book.add(it));
  }
  return using(book, (it) => savedOf(it.write()));
}
