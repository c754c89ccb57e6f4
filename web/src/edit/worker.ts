import { boardOf, chartOf, mazeOf, using } from "../engine/boards";
import type { Chart, Edit, Maze, Subject, Walk } from "../engine/types";

/** The chart comes back with the maze, so that an edit takes one round trip. */
export async function edit(
  subject: Subject,
  change: Edit,
  walks: Walk[],
): Promise<{ maze: Maze; chart: Chart }> {
  return using(await boardOf(subject), (board) => {
    board.edit(JSON.stringify(change));
    return { maze: mazeOf(board), chart: chartOf(board, walks, !!subject.source?.seen) };
  });
}
