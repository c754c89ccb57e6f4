import { boardOf, chartOf, layerOf, using } from "../engine/boards";
import { visitorsFor } from "../engine/types";
import type { Chart, Layer, LayerKind, Maze, Subject, Walk } from "../engine/types";

export async function chart(subject: Subject, walks: Walk[]): Promise<Chart> {
  return using(await boardOf(subject), (board) => chartOf(board, walks, !!subject.source?.seen));
}

export async function layer(maze: Maze, kind: LayerKind): Promise<Layer> {
  return using(await boardOf({ maze, source: null }), (board) => {
    if (kind === "distances")
      return { ...layerOf(board.distances(), 0), numbers: board.moves_to_exit() };
    return layerOf(board.heat(visitorsFor(maze)), kind === "explorer" ? 0 : 1);
  });
}

export async function reasons(
  maze: Maze,
  walks: Walk[],
  step: number,
): Promise<Partial<Record<Walk, string>>> {
  return using(await boardOf({ maze, source: null }), (board) =>
    Object.fromEntries(walks.map((walk) => [walk, board.reason(walk, step)])),
  );
}
