import { expect } from "@playwright/test";
import { answer, cli, sample, test } from "./page";

const COMB = "#######\nS.....E\n#.#.#.#\n#.#.#.#\n#######\n";

test("stepping says why each walker turns, and playing moves on", async ({ app, page }) => {
  await app.start();
  await app.open("comb.txt", COMB);
  const whole = await app.painting();
  await app.field("Step").fill("2");
  await expect(
    page.getByText("Facing east, it has an opening to its right, so it turns right."),
  ).toBeVisible();
  expect(await app.painting()).not.toBe(whole);
  await app.press("Play");
  await expect(app.field("Step")).toHaveValue("19");
  expect(await app.painting()).toBe(whole);
  for (const name of ["Seeker", "Right hand", "Distance to the exit", "Where wanderers go"]) {
    const before = await app.painting();
    await app.field(name).click();
    await expect.poll(() => app.painting()).not.toBe(before);
  }
});

test("walls are drawn and erased, ends are dragged, and a stroke is undone as one", async ({
  app,
  page,
}) => {
  await app.start();
  await app.open("comb.txt", COMB);
  await app.tab("Edit");
  const at = (row: number, col: number) => app.at(col + 0.5, row + 0.5, [7, 5]);
  await app.field("Erase").check();
  await app.drag(await at(3, 1), await at(3, 5));
  const opened = COMB.replace(/#.#.#.#\n(?=#{7})/, "#.....#\n");
  await app.shows(answer(opened));
  await app.field("Wall").check();
  await page.mouse.click(...(await at(1, 2)));
  await app.shows(answer(opened.replace("S..", "S.#")));
  await app.drag(await at(1, 6), await at(4, 3));
  await expect
    .poll(async () => String(await app.saved("Text")))
    .toBe("#######\nS.#...#\n#.#.#.#\n#.....#\n###E###\n");
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  await app.shows(answer(COMB));
  await app.press("Redo");
  await app.shows(answer(opened));
});

test("thin walls are edited by keyboard alone", async ({ app, page }) => {
  await app.start();
  const art = (middle: string) => `+   +---+\n|${middle}|\n+   +   +\n|       |\n+---+   +\n`;
  await app.open("thin.txt", art("       "));
  await page.getByRole("tab", { name: "Watch" }).press("ArrowRight");
  await app.canvas.press("ArrowRight");
  await app.canvas.press("Enter");
  await app.shows(answer(art("   |   ")));
  await page.getByRole("radio", { name: "Wall" }).press("ArrowRight");
  for (const key of ["ArrowRight", "ArrowUp", "Enter"]) await app.canvas.press(key);
  await expect(app.alert).toContainText("outer wall");
});

test("on a traced picture the brush blocks a corridor, and an end can be moved", async ({
  app,
  page,
}) => {
  await app.start();
  await app.open("round.jpg", sample("round.jpg"));
  await app.tab("Edit");
  const at = (x: number, y: number) => app.at(x, y, [640, 480], 4);
  await app.drag(await at(250, 75), await at(430, 75));
  await app.shows("-1 -1 -1");
  await app.press("Undo");
  await app.shows(answer(sample("round.jpg")));
  await app.field("Exit").check();
  await page.mouse.click(...(await at(300, 190)));
  await expect.poll(() => app.counts()).not.toBe(answer(sample("round.jpg")));
  await expect(app.alert).toBeEmpty();
});

test("generating and improving give the command line's mazes", async ({ app, page }) => {
  await app.start();
  await app.tab("Make");
  await app.field("Seed").fill("18446744073709551615");
  await app.menu("Algorithm").selectOption("wilson");
  await app.press("Generate");
  const options = "--cells 16x12 --algorithm wilson --doors far --seed 18446744073709551615";
  await app.shows(answer(cli(`generate ${options}`)));
  await app.menu("Outline").selectOption("drawn");
  await app.press("Generate");
  const draft = cli(`generate ${options} --shape ../samples/pumpkin.txt`);
  await app.shows(answer(draft));
  await app.press("Improve");
  const report = JSON.parse(
    String(cli("improve --changes 6 --keep ../samples/pumpkin.txt --to json", draft)),
  ) as {
    after: Record<string, number>;
  };
  await expect(page.locator("[data-lost]")).toHaveText(String(report.after.lost), {
    timeout: 60_000,
  });
  await app.shows(["left", "right", "shortest"].map((name) => report.after[name]).join(" "));
});

test("a search can be stopped with its best, or cancelled", async ({ app, page }) => {
  await app.start();
  const draft = cli("generate --cells 90x90 --loops 0.02 --seed 1");
  await app.open("large.txt", draft);
  await app.tab("Make");
  await app.press("Improve");
  await app.press("Cancel");
  await expect(page.getByRole("progressbar")).toBeHidden();
  await app.shows(answer(draft));
  await app.press("Improve");
  await expect(page.getByRole("button", { name: "Cancel" })).toBeVisible();
  await app.press("Stop, and keep the best");
  await expect(page.locator("[data-lost]")).toBeVisible();
});
