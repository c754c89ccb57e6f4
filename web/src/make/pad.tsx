/** A small grid to draw an outline on. */

import { useRef, useState } from "preact/hooks";
import type { Point } from "../stage/camera";
import { apart } from "../stage/geometry";
import { ARROWS } from "../stage/stage";

const [COLS, ROWS] = [18, 14];
export const BLANK_PAD = `${".".repeat(COLS)}\n`.repeat(ROWS);

const indexOf = (x: number, y: number) => y * (COLS + 1) + x;

/** The blank squares that cannot be reached from the pad's edge. */
function enclosed(text: string): Set<number> {
  const blank = new Set(Array.from(text).flatMap((symbol, index) => (symbol === "." ? index : [])));
  const around = (index: number) => [-1, 1, -COLS - 1, COLS + 1].map((step) => index + step);
  const isOff = (index: number) => (text[index] ?? "\n") === "\n";
  const open = [...blank].filter((index) => around(index).some(isOff));
  for (const index of open) if (blank.delete(index)) open.push(...around(index));
  return blank;
}

/** `text`, with whatever it encloses filled in, except the holes that were there `before`. */
function filled(text: string, before: string): string {
  const [holes, old] = [enclosed(text), enclosed(before)];
  return Array.from(text, (symbol, at) => (holes.has(at) && !old.has(at) ? "#" : symbol)).join("");
}

/** `text` is the outline as the library reads it, with `#` for the field. */
export function Pad({
  text,
  onChange,
}: {
  text: string;
  onChange: (change: (text: string) => string) => void;
}) {
  const [[col, row], setCursor] = useState<[number, number]>([0, 0]);
  const stroke = useRef<{ ink: string; last: Point; before: string } | null>(null);
  const other = (index: number) => (text[index] === "." ? "#" : ".");
  const put = (indices: number[], ink: string) =>
    onChange((old) =>
      Array.from(old, (symbol, at) => (indices.includes(at) ? ink : symbol)).join(""),
    );
  const within = (at: number, side: number) => Math.max(0, Math.min(Math.floor(at), side - 1));
  const under = ([x, y]: Point) => indexOf(within(x, COLS), within(y, ROWS));

  const point = (event: PointerEvent & { currentTarget: Element }) => {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const to: Point = [
      ((event.clientX - left) / width) * COLS,
      ((event.clientY - top) / height) * ROWS,
    ];
    if (event.type === "pointerdown") {
      event.currentTarget.setPointerCapture(event.pointerId);
      stroke.current = { ink: other(under(to)), last: to, before: text };
    }
    if (!stroke.current) return;
    const { ink, last } = stroke.current;
    const samples = Math.ceil(2 * apart(last, to)) || 1;
    const along = (axis: 0 | 1, sample: number) =>
      to[axis] + ((last[axis] - to[axis]) * sample) / samples;
    put(
      Array.from({ length: samples }, (_, at) => under([along(0, at), along(1, at)])),
      ink,
    );
    stroke.current.last = to;
  };
  const lift = () => {
    const ended = stroke.current;
    stroke.current = null;
    if (ended?.ink === "#") onChange((old) => filled(old, ended.before));
  };
  const press = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (arrow) setCursor([within(col + arrow[0], COLS), within(row + arrow[1], ROWS)]);
    else if (event.key === " " || event.key === "Enter")
      put([indexOf(col, row)], other(indexOf(col, row)));
    else return;
    event.preventDefault();
  };
  return (
    <div
      class="pad wide"
      tabIndex={0}
      role="application"
      aria-label="The outline. Arrows move, and Enter fills or clears a square."
      onPointerDown={point}
      onPointerMove={point}
      onPointerUp={lift}
      onPointerCancel={lift}
      onKeyDown={press}
    >
      <svg viewBox={`0 0 ${COLS} ${ROWS}`} aria-hidden="true">
        {text
          .split("\n")
          .flatMap((line, y) =>
            Array.from(line, (symbol, x) => (
              <rect
                key={indexOf(x, y)}
                x={x + 0.04}
                y={y + 0.04}
                width={0.92}
                height={0.92}
                data-symbol={symbol}
              />
            )),
          )}
        <rect class="cursor" x={col} y={row} width={1} height={1} />
      </svg>
    </div>
  );
}
