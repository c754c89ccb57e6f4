/** The picture that the maze was read from, for showing under its routes. */

import { computed, effect, signal } from "@preact/signals";
import { work } from "../work/history";

export const showsPicture = signal(true);
export const picture = signal<ImageBitmap | null>(null);

const file = computed(() => (work.value?.source?.seen ? work.value.source.file : null));

effect(() => {
  const wanted = file.value;
  picture.peek()?.close();
  picture.value = null;
  if (!wanted) return;
  // A kind that the browser cannot show, such as PGM, is shown as the walls that were read.
  createImageBitmap(wanted).then(
    (bitmap) => (wanted === file.value ? (picture.value = bitmap) : bitmap.close()),
    () => undefined,
  );
});

export const retouched = computed(() => {
  const seen = work.value?.isEdited ? work.value.source?.seen : null;
  const squares = work.value?.maze.squares;
  if (!seen || !squares) return null;
  const changes = new Uint8Array(squares.length);
  for (let at = 0; at < squares.length; at++) {
    if (squares[at] !== seen[at]) changes[at] = squares[at] ? 2 : 1;
  }
  return changes;
});
