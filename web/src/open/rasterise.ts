/** The library reads no SVG, so the browser paints one first. As an image it runs no script and loads nothing. */

const LONGER_SIDE = 2400;

export async function isSvg(file: Blob): Promise<boolean> {
  return /^\s*<[^]*<svg[\s>]|^\s*<svg[\s>]/.test(await file.slice(0, 2000).text());
}

export async function rasterised(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  try {
    await image.decode();
  } catch {
    throw new Error("This SVG is damaged, and the browser cannot draw it.");
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const [width, height] = [image.naturalWidth || LONGER_SIDE, image.naturalHeight || LONGER_SIDE];
  // A whole multiple keeps lines on the pixels that they were drawn for.
  const room = LONGER_SIDE / Math.max(width, height);
  const zoom = room < 1 ? room : Math.floor(room);
  const canvas = new OffscreenCanvas(Math.ceil(width * zoom), Math.ceil(height * zoom));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
