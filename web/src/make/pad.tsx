/** A small grid to draw an outline on. */

import { useRef, useState } from "preact/hooks";
import { ARROWS } from "../stage/stage";

const [COLS, ROWS] = [18, 14];
export const BLANK_PAD = `${".".repeat(COLS)}\n`.repeat(ROWS);

/** `text` is the outline as the library reads it, with `#` for the field. */
export function Pad({
  text,
  onChange,
}: {
  text: string;
  onChange: (change: (text: string) => string) => void;
}) {
  const [[col, row], setCursor] = useState<[number, number]>([0, 0]);
  const ink = useRef<string | null>(null);
  const indexOf = (x: number, y: number) => y * (COLS + 1) + x;
  const other = (index: number) => (text[index] === "." ? "#" : ".");
  const put = (index: number, symbol: string) =>
    onChange((old) => old.slice(0, index) + symbol + old.slice(index + 1));
  const within = (at: number, side: number) => Math.max(0, Math.min(Math.floor(at), side - 1));

  const point = (event: PointerEvent & { currentTarget: Element }) => {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const index = indexOf(
      within(((event.clientX - left) / width) * COLS, COLS),
      within(((event.clientY - top) / height) * ROWS, ROWS),
    );
    if (event.type === "pointerdown") ink.current = other(index);
    if (event.buttons === 1 && ink.current) put(index, ink.current);
  };
  const press = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (arrow) setCursor([within(col + arrow[0], COLS), within(row + arrow[1], ROWS)]);
    else if (event.key === " " || event.key === "Enter")
      put(indexOf(col, row), other(indexOf(col, row)));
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
