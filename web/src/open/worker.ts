import { answers as nativeAnswers, menus as nativeMenus } from "../../pkg/candycorn_web";
import { bytesOf, keepPicture, mazeOf, read } from "../engine/boards";
import type { Menu, Origin, Source, Subject } from "../engine/types";

export async function open(origin: Origin): Promise<Subject> {
  const { board, count } = await read(origin);
  const [maze, format] = [mazeOf(board), board.format() ?? ""];
  const seen = format === "picture" ? maze.squares : null;
  const source: Source = { ...origin, count, format, warnings: board.warnings(), seen };
  if (seen) keepPicture(origin.id, board);
  else board.free();
  return { maze, source };
}

export async function answers({ file, reading }: Origin): Promise<string> {
  const [bytes, start] = [await bytesOf(file), performance.now()];
  const lines = nativeAnswers(bytes, JSON.stringify(reading));
  performance.measure("answers", { start });
  return lines;
}

export function menus(): { formats: Menu; algorithms: Menu } {
  return JSON.parse(nativeMenus()) as ReturnType<typeof menus>;
}
