import { expect } from "@playwright/test";
import { answer, App, COMB, sample, test } from "./page";

const SHORTER = answer(COMB.replace("#.#.#.#\n#####", "###.#.#\n#####"));
const SHORTEST = answer(COMB.replace("#.#.#.#\n#####", "#####.#\n#####"));

/** Stores the steps that `make` gives in the page, as version 1 did. */
async function reloadWithFirstVersion(app: App, make: () => unknown[] | Promise<unknown[]>) {
  const steps = await app.page.evaluateHandle(make);
  await app.page.evaluate(async (works) => {
    const opening = indexedDB.open("candycorn");
    await new Promise((done) => (opening.onsuccess = done));
    const writing = opening.result.transaction("work", "readwrite");
    writing.objectStore("work").put({ version: 1, works, at: works.length - 1 }, "current");
    await new Promise((done) => (writing.oncomplete = done));
  }, steps);
  await app.reload();
}

test("each maze keeps its own history, redo included", async ({ app }) => {
  await app.start();
  await app.edit();
  await app.tap(3, 1);
  await app.tap(3, 3);
  await app.press("Undo");
  await app.shows(SHORTER);
  await app.open("other.txt", "3 1 S.E");
  await app.reload();
  await app.shows("3 3 3");
  await app.pick("comb.txt");
  await app.press("Redo");
  await app.shows(SHORTEST);
  await app.press("Remove other.txt");
  await app.press("Put it back");
  await app.reload();
  await app.pick("other.txt");
});

test("two tabs lose nothing of each other's, even in one maze", async ({ app, context }) => {
  await app.start();
  await app.edit();
  await app.tap(3, 1);
  await app.shows(SHORTER);
  const other = new App(await context.newPage(), app.address);
  await other.start();
  await other.tab("Edit");
  await other.tap(3, 3);
  await other.shows(SHORTEST);
  await app.tap(1, 2);
  await app.shows("-1 -1 -1");
  await other.reload();
  await other.shows(SHORTEST);
  await other.open("other.txt", "3 1 S.E");
  await app.reload();
  await app.shows("-1 -1 -1");
});

test("cancelling the start overwrites nothing", async ({ app, page }) => {
  await app.start();
  await app.open("mine.txt", "3 1 S.E");
  await page.addInitScript(() => {
    const compile = WebAssembly.compile.bind(WebAssembly);
    const late = () => new Promise((done) => setTimeout(done, 1500));
    WebAssembly.compile = (bytes) => late().then(() => compile(bytes));
  });
  await app.reload();
  await app.press("Cancel");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("Seed 14");
  await app.edit();
  await app.tap(3, 1);
  await app.reload();
  // A slow start disables the list partway through, and a press at that moment is lost.
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("comb.txt");
  await app.pick("mine.txt");
});

test("an edit to one maze of a file stays, and is in its counts", async ({ app }) => {
  await app.start();
  await app.open("contest.in", sample("contest.in"));
  await app.tab("Edit");
  await app.drag(
    await app.square(7, 3, [8, 8]),
    await app.square(1, 7, [8, 8]),
    await app.square(2, 7, [8, 8]),
  );
  const text = String(await app.saved("Text"));
  expect(text).toContain("#......#\n#.####.E\n");
  await app.press("Next maze");
  await app.shows("17 17 9");
  expect(String(await app.saved("The counts of every maze in the file"))).toBe(
    `${answer(text)}\n17 17 9\n`,
  );
  await app.press("Previous maze");
  await app.shows(answer(text));
});

test("work that was saved as version 1 opens, with all its steps", async ({ app, page }) => {
  await app.start();
  await reloadWithFirstVersion(app, () => {
    const step = (name: string, cols: number, isEdited: boolean) => {
      const ends = { start: [0, 0], exits: [[0, cols - 1]], facing: null };
      const maze = { unit: "squares", cols, rows: 1, ...ends, name, squares: new Uint8Array(cols) };
      return { maze, source: null, isEdited, outline: null, improvement: null };
    };
    return [step("Older", 2, false), step("Old", 3, false), step("Old", 4, true)];
  });
  await app.shows("4 4 4");
  await app.press("Undo");
  await app.shows("3 3 3");
  await app.reload();
  await app.pick("Older");
  await expect(page.getByRole("listitem")).toHaveCount(2);
});

test("an edit that is all that version 1 kept of a maze survives paging", async ({ app }) => {
  await app.start();
  await reloadWithFirstVersion(app, () => {
    const ends = { start: [0, 0], exits: [[0, 3]], facing: null, name: null };
    const maze = { unit: "squares", cols: 4, rows: 1, ...ends, squares: new Uint8Array(4) };
    const reading = { format: null, wall: "", floor: "", start: null, exit: null };
    const origin = {
      id: "1",
      name: "a.in",
      file: new Blob(["2 2 1 SE 3 1 S.E"]),
      reading,
      index: 0,
    };
    const source = { ...origin, count: 2, format: "judge", warnings: [], seen: null };
    return [{ maze, source, isEdited: true, outline: null, improvement: null }];
  });
  await app.press("Next maze");
  await app.shows("3 3 3");
  await app.press("Previous maze");
  await app.shows("4 4 4");
});

test("a tracing that version 1 kept opens, though its picture is now refused", async ({ app }) => {
  await app.start();
  await reloadWithFirstVersion(app, async () => {
    const canvas = new OffscreenCanvas(40, 30);
    canvas.getContext("2d")?.fillRect(0, 0, 40, 30);
    const squares = new Uint8Array(40 * 30).fill(1).fill(0, 200, 240);
    const ends = { start: [5, 0], exits: [[5, 39]], facing: null, name: null };
    const maze = { unit: "pixels", cols: 40, rows: 30, ...ends, squares };
    const reading = { format: null, wall: "", floor: "", start: null, exit: null };
    const origin = {
      id: "1",
      name: "a.png",
      file: await canvas.convertToBlob(),
      reading,
      index: 0,
    };
    const source = { ...origin, count: 1, format: "picture", warnings: [], seen: squares };
    return [{ maze, source, isEdited: false, outline: null, improvement: null }];
  });
  await app.shows("40 40 40");
  expect(String(await app.saved("SVG"))).toContain("<svg");
});

for (const [name, word] of [
  ["QuotaExceededError", "full"],
  ["SecurityError", "blocked"],
] as const) {
  test(`storage that is ${word} is said, and the list still works`, async ({ app, page }) => {
    await page.addInitScript((name) => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", name);
      };
    }, name);
    await app.start();
    await app.open("a.txt", "3 1 S.E");
    await expect(page.getByText(`storage is ${word}`)).toBeVisible();
    await app.open("b.txt", "4 1 S..E");
    await app.pick("a.txt");
  });
}
