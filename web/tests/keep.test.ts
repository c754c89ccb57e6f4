import { expect } from "@playwright/test";
import { answer, cli, COMB, drawn, test } from "./page";

const MAZE = cli("generate --cells 12x9 --shape ../samples/pumpkin.txt --seed 3");
/** Made by the first release of the page. It must open for good. */
const LINK_1 =
  "#1.TUxbCsIwELyKzPd-bBAUcwgvEPoRaqqBmGAeWBDv7sZa6sA-ZnZnXmjRV2iMLoQCwphkaLUn5PSU7Ugo1WZ5MUyngeBmX0U35kBqED7Z0ccrdGwhEKK9O0k7p1xvu8m7cJHM8mg2OzFBreBvY-7V0RVeVLWQ9aY29efhP88GvD8";

test("every kind of file is saved, and text and PNG read back", async ({ app }) => {
  await app.start();
  await app.open("a.txt", MAZE);
  expect(await app.saved("Text")).toEqual(MAZE);
  expect(await app.saved("SVG")).toEqual(cli("show --overlay --to svg", MAZE));
  expect(String(await app.saved("PDF with answers")).match(/MediaBox/g)).toHaveLength(2);
  expect(String(await app.saved("Animated GIF"))).toMatch(/^GIF89a/);
  expect(cli("convert --to lines", await app.saved("PNG"))).toEqual(MAZE);
  for (const name of ["Left hand", "Right hand", "Shortest"]) await app.field(name).uncheck();
  expect(answer(await app.saved("PNG"))).toBe(answer(MAZE));
  expect(String(await app.saved("PDF")).match(/MediaBox/g)).toHaveLength(1);
});

test("a link holds a maze and no folder, and following one loses nothing", async ({
  app,
  page,
}) => {
  await app.start();
  await app.open("a.txt", MAZE);
  await app.tab("Keep");
  await app.press("Copy a link to this maze");
  const link = await app.field("Link").inputValue();
  await app.open("mine.txt", "3 1 S.E");
  await app.saved("Text");
  expect(link).toMatch(/^candycorn#2\./);
  await app.paste(link);
  await app.shows(answer(MAZE));
  expect(await app.saved("Text")).toEqual(MAZE);
  await app.pick("mine.txt");
  await app.shows("3 3 3");
  for (const [fragment, message] of [
    ["#3.abc", "later version"],
    [LINK_1.slice(0, -9), "broken"],
  ] as const) {
    await page.goto(app.address + fragment);
    await expect(app.alert).toContainText(message);
    await app.shows("3 3 3");
  }
  await page.goto(app.address + LINK_1);
  await app.shows("13 9 9");
});

test("a link with any one character changed opens no other maze", async ({ app }) => {
  await app.start();
  await app.open("a.txt", "3 1 S.E");
  await app.tab("Keep");
  await app.press("Copy a link to this maze");
  const link = await app.field("Link").inputValue();
  await app.open("b.txt", "4 1 S..E");
  // The first characters are those of a header, which says nothing about the maze.
  for (let at = "candycorn#2.".length + 14; at < link.length - 1; at += 7) {
    await app.paste(link.slice(0, at) + (link[at] === "A" ? "B" : "A") + link.slice(at + 1));
    await expect(app.alert).toContainText("broken");
    await app.press("Dismiss");
  }
  await app.shows("4 4 4");
});

test("a drawing of a picture has its edits", async ({ app, page }) => {
  await app.start();
  await app.open("a.png", drawn("show --routes none", Buffer.from(COMB), "png"));
  for (const name of ["Left hand", "Right hand", "Shortest"]) await app.field(name).uncheck();
  await app.tab("Edit");
  for (const key of ["ArrowRight", "Enter"]) await app.canvas.press(key);
  await expect(page.getByText("There is no way")).toBeVisible();
  expect(answer(await app.saved("PNG"))).toBe("-1 -1 -1");
});

test("text keeps the first heading", async ({ app }) => {
  await app.start();
  await app.edit("#######\n#.....#\n#.#S#.#\n#...#E#\n#######\n");
  const before = await app.counts();
  await app.menu("First heading").selectOption("west");
  await expect.poll(() => app.counts()).not.toBe(before);
  await app.shows(answer(await app.saved("Text")));
});
