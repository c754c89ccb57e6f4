/** The maze on its canvas. */

import { computed, effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { beginDrag, pressKey, tool } from "../edit/tools";
import { Icon } from "../shell/controls";
import { togglePlay } from "../watch/player";
import { toChart, type Point } from "./camera";
import { listen } from "./gestures";
import { Renderer } from "./renderer";
import { scene } from "./shown";
import { camera, fit, viewSize, zoom } from "./view";

const ZOOM_STEP = 1.5;
const PAN_STEP = 60;
export const ARROWS: Record<string, Point | undefined> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};

/** Tints and pictures are made for white paper, so the stage stays light under them. */
const isLight = computed(() => !!(scene.value?.picture ?? scene.value?.layer?.heading));

function onKeyDown(event: KeyboardEvent): void {
  const arrow = ARROWS[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (pressKey(event.key, arrow, event.shiftKey)) event.preventDefault();
  else if (arrow) zoom(1, undefined, [-PAN_STEP * arrow[0], -PAN_STEP * arrow[1]]);
  else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
  else if (event.key === "-") zoom(1 / ZOOM_STEP);
  else if (event.key === "0") fit();
  else if (event.key === " ") togglePlay();
  else return;
  event.preventDefault();
}

function mount(canvas: HTMLCanvasElement): () => void {
  const [renderer, listening] = [new Renderer(canvas), new AbortController()];
  const sizes = new ResizeObserver(
    () => (viewSize.value = [canvas.clientWidth, canvas.clientHeight]),
  );
  sizes.observe(canvas);
  const inChart = (point: Point) => toChart(camera.value, point);
  const begin = (at: Point) => {
    const drag = beginDrag(inChart(at), camera.value.scale);
    return { ...drag, move: drag.move && ((to: Point) => drag.move?.(inChart(to))) };
  };
  listen(canvas, { begin, zoom }, listening.signal);
  const stopPainting = effect(() => {
    if (scene.value) renderer.show(scene.value, camera.value, viewSize.value);
  });
  return () => {
    sizes.disconnect();
    listening.abort();
    stopPainting();
  };
}

export function Stage() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => (canvas.current ? mount(canvas.current) : undefined), []);
  return (
    <div class={isLight.value ? "stage light" : "stage"}>
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label="The maze"
        aria-describedby="keys"
        data-tool={tool}
        onKeyDown={onKeyDown}
      />
      <p id="keys" hidden>
        Arrows pan, plus and minus zoom, 0 shows it all, and space plays. With an editing tool, the
        arrows move a cursor and Enter uses the tool.
      </p>
    </div>
  );
}

export function ZoomButtons() {
  return (
    <div class="cluster" role="group" aria-label="Zoom">
      <Icon name="minus" label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)} />
      <Icon name="plus" label="Zoom in" onClick={() => zoom(ZOOM_STEP)} />
      <Icon name="fit" label="Show it all" onClick={fit} />
    </div>
  );
}
