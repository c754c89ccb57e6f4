/** Buttons and messages. A button with nothing to do keeps the keyboard's focus. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isBusy, notice, tasks, type Place } from "../work/tasks";

const PATHS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
};

interface IconProps {
  name: keyof typeof PATHS;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  class?: string;
}

/** A button that shows only a sign. */
export function Icon({ name, label, onClick, disabled = false, class: extra = "" }: IconProps) {
  return (
    <button
      type="button"
      class={`icon ${extra}`}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={PATHS[name]} />
      </svg>
    </button>
  );
}

interface ActionProps {
  children: ComponentChildren;
  /** Without one, it submits its form. */
  onClick?: () => void;
  /** The task that it begins, which it does not begin twice. */
  doing?: string;
  disabled?: boolean;
  class?: string;
  "aria-current"?: boolean;
}

/** A button that begins a task, and so is disabled while another lasts. */
export function Action({ onClick, doing, disabled = false, ...rest }: ActionProps) {
  const isOff = () => disabled || isBusy.value || tasks.value.some((it) => it.doing === doing);
  const press = (event: Event) => (isOff() ? event.preventDefault() : onClick?.());
  return (
    <button
      {...rest}
      type={onClick ? "button" : "submit"}
      aria-disabled={isOff()}
      onClick={press}
    />
  );
}

let focused: HTMLElement | null = null;
addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLElement && !target.closest(".notice")) focused = target;
});

/** Does `act`, which removes a notice, and gives the focus back to where it was before that. */
export function leaving(act: () => void): void {
  act();
  if (document.activeElement?.closest(".notice")) focused?.focus({ preventScroll: true });
}

const placesInView = signal<Place[]>([]);

/** The notice, if it belongs here. One whose place is not in view goes over the maze. */
export function Message({ place }: { place: Place }) {
  const [box, shown] = [useRef<HTMLDivElement>(null), notice.value];
  const isHere =
    shown && (placesInView.value.includes(shown.place) ? shown.place : "stage") === place;
  useLayoutEffect(() => {
    placesInView.value = [...placesInView.peek(), place];
    return () => void (placesInView.value = placesInView.peek().filter((it) => it !== place));
  }, [place]);
  useLayoutEffect(() => {
    if (place !== "stage") box.current?.scrollIntoView({ block: "nearest" });
  }, [place, shown]);
  if (!isHere) return null;
  const close = (act?: () => void) => {
    leaving(() => (notice.value = null));
    act?.();
  };
  return (
    <div
      ref={box}
      role={shown.isError ? "alert" : "status"}
      class={shown.isError ? "notice wide error" : "notice wide"}
    >
      <p>{shown.text}</p>
      {shown.remedy && (
        <button type="button" onClick={() => close(shown.remedy?.act)}>
          {shown.remedy.label}
        </button>
      )}
      <Icon name="close" label="Dismiss" onClick={() => close()} />
    </div>
  );
}
