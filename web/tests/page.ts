/** The page as its user handles it, and the command line to compare it with. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";

export const COMB = "#######\nS.....E\n#.#.#.#\n#.#.#.#\n#######\n";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const FILE = resolve("dist/index.html");
export const sample = (name: string) => readFileSync(resolve("../samples", name));

export function cli(words: string, input: Buffer | string = ""): Buffer {
  const binary = process.env.CANDYCORN ?? resolve("../target/debug/candycorn");
  return execFileSync(binary, words.split(" "), { input, maxBuffer: 2 ** 30, stdio: "pipe" });
}

/** The command line's three counts. */
export const answer = (maze: Buffer | string, options = "") =>
  cli(`solve${options}`, maze).toString().trim();

/** What the command line writes into a file with this ending. */
export function drawn(words: string, input: Buffer, ending: string): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "candycorn"));
  cli(`${words} -o ${join(folder, `a.${ending}`)}`, input);
  const bytes = readFileSync(join(folder, `a.${ending}`));
  rmSync(folder, { recursive: true });
  return bytes;
}

export class App {
  constructor(
    readonly page: Page,
    readonly address: string,
  ) {}

  async start(fragment = "") {
    await this.page.goto(this.address + fragment);
    await expect(this.page.getByRole("heading", { level: 2 })).toBeVisible();
  }

  press = (name: string) => this.page.getByRole("button", { name, exact: true }).click();
  tab = (name: string) => this.page.getByRole("tab", { name }).click();
  field = (name: string) => this.page.getByLabel(name, { exact: true });
  menu = (name: string) => this.page.getByRole("combobox", { name });
  get alert() {
    return this.page.getByRole("alert");
  }
  get canvas() {
    return this.page.locator("canvas");
  }

  offer(name: string, content: Buffer | string) {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    return this.page.locator("input[type=file]").first().setInputFiles(file);
  }

  async open(name: string, content: Buffer | string) {
    await this.offer(name, content);
    await expect(this.page.getByRole("heading", { level: 2 })).toHaveText(name);
  }

  /** The three counts, as the command line prints them. */
  async counts() {
    const texts = await this.page.locator("[data-count]").allTextContents();
    return texts.slice(0, 3).join(" ").replaceAll(",", "").replaceAll("never", "-1");
  }

  shows = (counts: string) => expect.poll(() => this.counts()).toBe(counts);

  /** In Firefox, `fill` adds to the number that a field has. */
  async retype(name: string, text: string) {
    await this.field(name).press("Control+a");
    await this.field(name).pressSequentially(text);
  }

  /** Opens another maze from the list. */
  async pick(title: string) {
    await this.tab("Keep");
    await this.press(title);
    await expect(this.page.getByRole("heading", { level: 2 })).toHaveText(title);
  }

  /** Reloads, once the last change has had a moment to be stored. */
  async reload() {
    await this.page.waitForTimeout(200);
    await this.page.reload();
  }

  paste(text: string, into = "body") {
    return this.page.locator(into).evaluate((element, text) => {
      const event = new Event("paste", { bubbles: true, cancelable: true });
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      element.dispatchEvent(Object.assign(event, { clipboardData }));
    }, text);
  }

  /** Makes the worker take this much longer to begin on each call. */
  slowDown(milliseconds: number) {
    return this.page.evaluate((delay) => {
      const post = Reflect.get(Worker.prototype, "postMessage") as (message: unknown) => void;
      Worker.prototype.postMessage = function (message: unknown) {
        setTimeout(() => post.call(this, message), delay);
      };
    }, milliseconds);
  }

  /** Opens `COMB`, or another maze of 7 by 5 squares, in the Edit tab. */
  async edit(content = COMB) {
    await this.open("comb.txt", content);
    await this.tab("Edit");
  }

  square = (row: number, col: number, size: [number, number] = [7, 5]) =>
    this.at(col + 0.5, row + 0.5, size);

  async tap(row: number, col: number, size?: [number, number]) {
    await this.page.mouse.click(...(await this.square(row, col, size)));
  }

  async saved(button: string, tab = "Keep") {
    await this.tab(tab);
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await download.path());
  }

  /** Where a point of a chart of this size is on the screen, with all of it in view. */
  async at(
    x: number,
    y: number,
    [width, height]: [number, number],
    largest = 80,
  ): Promise<[number, number]> {
    const box = await this.canvas.boundingBox();
    if (!box) throw new Error("no canvas");
    const scale = Math.min((box.width - 44) / width, (box.height - 44) / height, largest);
    return [
      box.x + box.width / 2 + (x - width / 2) * scale,
      box.y + box.height / 2 + (y - height / 2) * scale,
    ];
  }

  async drag(from: [number, number], ...path: [number, number][]) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    for (const to of path) await this.page.mouse.move(...to, { steps: 8 });
    await this.page.mouse.up();
  }

  /** The canvas's pixels, once they have settled. */
  async painting() {
    await this.page.waitForTimeout(250);
    return this.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  }
}

/** Every test also fails if the page throws, or asks for anything but itself. */
export const test = base.extend<{ app: App; isServed: boolean }>({
  isServed: [false, { option: true }],
  app: async ({ page, isServed }, use) => {
    const server = createServer((_, response) =>
      response.setHeader("content-type", "text/html").end(readFileSync(FILE)),
    );
    await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
    const address = isServed
      ? `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
      : pathToFileURL(FILE).href;
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(address))
        faults.push(request.url());
    });
    await use(new App(page, address));
    server.close();
    expect(faults).toEqual([]);
  },
});
