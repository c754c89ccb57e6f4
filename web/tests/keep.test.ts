import { expect } from "@playwright/test";
import { answer, cli, test } from "./page";

const MAZE = cli("generate --cells 12x9 --shape ../samples/pumpkin.txt --seed 3");
/** Made by the first release of the page. It must open for good. */
const LINK_1 =
  "#1.TUxbCsIwELyKzPd-bBAUcwgvEPoRaqqBmGAeWBDv7sZa6sA-ZnZnXmjRV2iMLoQCwphkaLUn5PSU7Ugo1WZ5MUyngeBmX0U35kBqED7Z0ccrdGwhEKK9O0k7p1xvu8m7cJHM8mg2OzFBreBvY-7V0RVeVLWQ9aY29efhP88GvD8";

test("every kind of file is saved, and text and a bare PNG read back", async ({ app }) => {
  await app.start();
  await app.open("a.txt", MAZE);
  expect(await app.saved("Text")).toEqual(MAZE);
  expect(await app.saved("SVG")).toEqual(cli("show --overlay --to svg", MAZE));
  expect(String(await app.saved("PDF with answers")).match(/MediaBox/g)).toHaveLength(2);
  expect(String(await app.saved("Animated GIF"))).toMatch(/^GIF89a/);
  for (const name of ["Left hand", "Right hand", "Shortest"]) await app.field(name).uncheck();
  expect(answer(await app.saved("PNG"))).toBe(answer(MAZE));
});

test("a link holds a maze, and following one can be undone", async ({ app, page }) => {
  await app.start();
  await app.open("a.txt", MAZE);
  await app.tab("Keep");
  await app.press("Copy a link to this maze");
  const link = await app.field("Link").inputValue();
  await app.open("mine.txt", "3 1 S.E");
  await app.saved("Text");
  await page.goto("about:blank");
  await page.goto(link);
  await app.shows(answer(MAZE));
  expect(await app.saved("Text")).toEqual(MAZE);
  await app.press("Undo");
  await app.shows("3 3 3");
  for (const [fragment, message] of [
    ["#2.abc", "later version"],
    [LINK_1.slice(0, -9), "broken"],
  ] as const) {
    await page.goto(app.address + fragment);
    await expect(app.alert).toContainText(message);
    await app.shows("3 3 3");
  }
  await page.goto(app.address + LINK_1);
  await app.shows("13 9 9");
});

test("work that was saved as version 1 opens", async ({ app, page }) => {
  await app.start();
  await page.evaluate(async () => {
    const squares = new Uint8Array([0, 0, 0, 0]);
    const maze = {
      unit: "squares",
      cols: 4,
      rows: 1,
      start: [0, 0],
      exits: [[0, 3]],
      facing: null,
      name: "Old",
      squares,
    };
    const works = [{ maze, source: null, isEdited: false, outline: null, improvement: null }];
    const opening = indexedDB.open("candycorn");
    await new Promise((done) => (opening.onsuccess = done));
    const writing = opening.result.transaction("work", "readwrite");
    writing.objectStore("work").put({ version: 1, works, at: 0 }, "current");
    await new Promise((done) => (writing.oncomplete = done));
  });
  await page.reload();
  await app.shows("4 4 4");
});

for (const [name, word] of [
  ["QuotaExceededError", "full"],
  ["SecurityError", "blocked"],
] as const) {
  test(`storage that is ${word} is said`, async ({ app, page }) => {
    await page.addInitScript((name) => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", name);
      };
    }, name);
    await app.start();
    await app.open("a.txt", "3 1 S.E");
    await expect(page.getByText(`storage is ${word}`)).toBeVisible();
  });
}
