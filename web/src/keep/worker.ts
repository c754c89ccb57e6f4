import { boardOf, mazeOf, using } from "../engine/boards";
import type { Maze, Output, Subject } from "../engine/types";

export async function draw(subject: Subject, output: Output): Promise<[Uint8Array, string[]]> {
  const file = using(await boardOf(subject), (board) => board.export(JSON.stringify(output)));
  return using(file, ({ bytes, warnings }) => [bytes, warnings]);
}

/** A maze from a link, as the library has it once it has checked it. */
export async function checked(maze: Maze): Promise<Maze> {
  return using(await boardOf({ maze, source: null }), mazeOf);
}
