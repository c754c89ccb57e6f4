/**
 * Keeps a canvas up to date. Where a frame is slow to paint, moving the camera only slides the last
 * one about, over a picture of the whole, and the next is painted once the camera rests.
 */

import type { Camera, Point } from "./camera";
import { paint } from "./paint";
import { css, themeOf, type Scene } from "./scene";

const SLOW_MS = 8;
const REST_MS = 120;

interface Snapshot {
  image: OffscreenCanvas;
  camera: Camera;
}

export class Renderer {
  private painted: Scene | null = null;
  /** The widest view of the painted scene, and the last. There are none if painting is quick. */
  private snapshots: Snapshot[] = [];
  private frame = 0;
  private rest: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  show(scene: Scene, camera: Camera, view: Point): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.rest);
    this.frame = requestAnimationFrame(() => {
      const context = this.canvas.getContext("2d", { alpha: false });
      const density = Math.min(devicePixelRatio, 2);
      const size: Point = [Math.round(view[0] * density), Math.round(view[1] * density)];
      if (!context || size[0] < 1 || size[1] < 1) return;
      if (this.canvas.width !== size[0] || this.canvas.height !== size[1]) {
        [this.canvas.width, this.canvas.height] = size;
      }
      const own = { scale: camera.scale * density, x: camera.x * density, y: camera.y * density };
      const surface = { context, camera: own, size, density, theme: themeOf(this.canvas) };
      const paintAfresh = () => {
        const began = performance.now();
        paint(surface, scene);
        this.remember(scene, own, performance.now() - began > SLOW_MS);
      };
      if (scene !== this.painted || this.snapshots.length === 0) {
        paintAfresh();
        return;
      }
      context.fillStyle = css(surface.theme.paper);
      context.fillRect(0, 0, ...size);
      context.imageSmoothingEnabled = false;
      for (const { image, camera: then } of this.snapshots) {
        const zoom = own.scale / then.scale;
        context.drawImage(
          image,
          own.x - then.x * zoom,
          own.y - then.y * zoom,
          image.width * zoom,
          image.height * zoom,
        );
      }
      context.imageSmoothingEnabled = true;
      this.rest = setTimeout(paintAfresh, REST_MS);
    });
  }

  private remember(scene: Scene, camera: Camera, isSlow: boolean): void {
    const widest = scene === this.painted ? this.snapshots[0] : undefined;
    this.painted = scene;
    this.snapshots = [];
    if (!isSlow) return;
    const image = new OffscreenCanvas(this.canvas.width, this.canvas.height);
    image.getContext("2d")?.drawImage(this.canvas, 0, 0);
    this.snapshots =
      widest && widest.camera.scale < camera.scale
        ? [widest, { image, camera }]
        : [{ image, camera }];
  }
}
