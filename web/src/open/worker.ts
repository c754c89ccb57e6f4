import { menus as nativeMenus, type Board } from "../../pkg/candycorn_web";
import { keepPicture, mazeOf, messageOf, opened, pictureOf, using } from "../engine/boards";
import type { Maze, Menus, Origin, Rival, Source, Subject } from "../engine/types";

/** Without a subject, `fault` says why the file was refused. With one, it says why that lacks an end. */
export interface Outcome {
  subject: Subject | null;
  fault?: string;
  rivals: Rival[];
}

function blank(): Maze {
  const squares = new Uint8Array(1);
  return {
    unit: "squares",
    cols: 1,
    rows: 1,
    start: null,
    exits: [],
    facing: null,
    name: null,
    squares,
  };
}

async function rivalsOf(origin: Origin, json: string): Promise<Rival[]> {
  const rivals = [];
  for (const { text, chosen } of JSON.parse(json) as Omit<Rival, "maze">[]) {
    const file = await opened({ ...origin, reading: { ...origin.reading, chosen } });
    try {
      rivals.push({ text, chosen, maze: using(file.into_board(), mazeOf) });
    } catch (error) {
      messageOf(error);
    }
  }
  return rivals;
}

export async function open(origin: Origin): Promise<Outcome> {
  const file = await opened(origin);
  const { id, batch, level, name, reading, index } = origin;
  const [count, hasAny, rivals] = [file.count, file.has_any, file.rivals()];
  const source: Source = {
    id,
    batch,
    level,
    name,
    file: origin.file,
    reading,
    index,
    count,
    format: "",
    warnings: [],
    seen: null,
  };
  let board: Board;
  try {
    board = file.into_board();
  } catch (error) {
    const fault = messageOf(error);
    const subject =
      hasAny && count > 1 ? { maze: blank(), source: { ...source, damage: fault } } : null;
    return { subject, fault, rivals: await rivalsOf(origin, rivals) };
  }
  const [maze, fault] = [mazeOf(board), board.lack()];
  [source.format, source.warnings] = [board.format() ?? "", board.warnings()];
  if (source.format === "picture") {
    source.seen = maze.squares;
    // Browsers turn a JPEG as the library does. With other kinds they differ, or cannot read them.
    const [first] = new Uint8Array(await origin.file.slice(0, 1).arrayBuffer());
    if (first !== 0xff) source.upright = pictureOf(board, { routes: [], onPicture: true });
    keepPicture(id, board);
  } else board.free();
  return { subject: { maze, source }, fault, rivals: [] };
}

export function menus(): Menus {
  return JSON.parse(nativeMenus()) as Menus;
}
