/** Which part of the chart is in view. */

export type Point = [x: number, y: number];

/** A point of the chart is on the screen at `point * scale + offset`, in CSS pixels. */
export interface Camera {
  scale: number;
  x: number;
  y: number;
}

/** The room that is left round a whole maze, which the marks of its doors need. */
const MARGIN = 22;
const WIDEST_CORRIDOR = 160;
/** So much of the maze stays in view however far it is dragged. */
const FOOTHOLD = 60;

export interface Bounds {
  view: Point;
  world: Point;
  corridor: number;
}

export function fitted({ view, world, corridor }: Bounds): Camera {
  const room = Math.min((view[0] - 2 * MARGIN) / world[0], (view[1] - 2 * MARGIN) / world[1]);
  const scale = Math.max(1e-6, Math.min(room, WIDEST_CORRIDOR / 2 / corridor));
  return { scale, x: (view[0] - world[0] * scale) / 2, y: (view[1] - world[1] * scale) / 2 };
}

/** Zooms by `factor` about a point of the screen, and then moves by `shift`. */
export function moved(
  camera: Camera,
  bounds: Bounds,
  factor: number,
  about: Point,
  shift: Point,
): Camera {
  const least = fitted(bounds).scale / 1.5;
  const scale = Math.max(least, Math.min(camera.scale * factor, WIDEST_CORRIDOR / bounds.corridor));
  const along = (axis: 0 | 1, offset: number) => {
    const wanted = about[axis] - ((about[axis] - offset) * scale) / camera.scale + shift[axis];
    return Math.max(
      FOOTHOLD - bounds.world[axis] * scale,
      Math.min(wanted, bounds.view[axis] - FOOTHOLD),
    );
  };
  return { scale, x: along(0, camera.x), y: along(1, camera.y) };
}

export function toChart({ scale, x, y }: Camera, point: Point): Point {
  return [(point[0] - x) / scale, (point[1] - y) / scale];
}

export function toScreen({ scale, x, y }: Camera, point: Point): Point {
  return [point[0] * scale + x, point[1] * scale + y];
}
