/** The picture that the maze was read from, for showing under its routes, or a tiled maze's drawing. */

import { computed, effect, signal } from "@preact/signals";
import { chart, visit, work } from "../work/history";

export const showsPicture = signal(true);
export const picture = signal<ImageBitmap | null>(null);

/** A file that is read again comes back as another blob, but is the same picture. */
const identity = computed(
  () => chart.value?.drawing ?? (work.value?.source?.seen ? work.value.source.batch : null),
);

function replace(bitmap: ImageBitmap | null): void {
  picture.peek()?.close();
  picture.value = bitmap;
}

let shownAt = 0;
effect(() => {
  const [wanted, source] = [identity.value, work.peek()?.source];
  if (!wanted || shownAt !== visit.value) {
    replace(null);
    [shownAt, showsPicture.value] = [visit.value, true];
  }
  const file = wanted instanceof Blob ? wanted : wanted && (source?.upright ?? source?.file);
  if (!file) return;
  // If the browser cannot show it, the walls are shown as they were read.
  createImageBitmap(file).then(
    (bitmap) => (wanted === identity.value ? replace(bitmap) : bitmap.close()),
    () => undefined,
  );
});

/** Null if the walls are as they were read. */
export const retouched = computed(() => {
  const seen = work.value?.isEdited ? work.value.source?.seen : null;
  const squares = work.value?.maze.squares;
  if (!seen || !squares) return null;
  let changes: Uint8Array | null = null;
  for (let at = 0; at < squares.length; at++) {
    if (squares[at] !== seen[at])
      (changes ??= new Uint8Array(squares.length))[at] = squares[at] ? 2 : 1;
  }
  return changes;
});
