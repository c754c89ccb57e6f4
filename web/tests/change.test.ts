import { expect } from "@playwright/test";
import { answer, cli, COMB, sample, test } from "./page";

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
  await expect(app.alert).toBeHidden();
});

test("generating and improving give the command line's mazes", async ({ app, page }) => {
  await app.start();
  await app.tab("Make");
  await page.getByText("One maze, in every detail").click();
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
    changes: { action: string; reference: string }[];
  };
  await expect(page.locator("[data-lost]")).toHaveText(String(report.after.lost), {
    timeout: 60_000,
  });
  await app.shows(["left", "right", "shortest"].map((name) => report.after[name]).join(" "));
  const list = report.changes.map(({ action, reference }) => `${action} ${reference}\n`);
  expect(String(await app.saved("The list of walls to move", "Make"))).toBe(list.join(""));
  expect(String(await app.saved("SVG"))).toMatch(/Open \d walls/);
});

test("a search can be stopped with its best, or cancelled with all that waits", async ({
  app,
  page,
}) => {
  await app.start();
  const draft = cli("generate --cells 90x90 --loops 0.02 --seed 1");
  await app.open("large.txt", draft);
  await app.tab("Make");
  await app.press("Improve");
  await expect(page.getByRole("button", { name: "Make puzzles" })).toBeDisabled();
  await app.paste("3 1 S.E");
  await expect(page.getByText("Improving… Then: Reading")).toBeVisible();
  await app.press("Cancel");
  await expect(page.getByRole("button", { name: "Improve" })).toBeFocused();
  await app.press("Improve");
  await expect(page.getByRole("button", { name: "Cancel" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("progressbar")).toBeHidden();
  await app.shows(answer(draft));
  await app.press("Improve");
  await expect(page.getByRole("button", { name: "Cancel" })).toBeVisible();
  await app.press("Stop, and keep the best");
  await expect(page.locator("[data-lost]")).toBeVisible();
});

test("a double click improves once", async ({ app, page }) => {
  await app.start();
  await app.tab("Make");
  await app.retype("Walls to change, at most", "2");
  await page.getByRole("button", { name: "Improve" }).dblclick();
  await expect(page.locator("[data-lost]")).toBeVisible();
  await app.press("Undo");
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
});

test("an end moves along the outer wall, and changes nothing on its way", async ({ app }) => {
  await app.start();
  await app.edit(COMB.replace("#######\nS", "###.###\nS"));
  const grid = async () => {
    const text = String(await app.saved("Text"));
    await app.tab("Edit");
    return text;
  };
  await app.drag(await app.square(1, 6), await app.square(2, 6));
  expect(await grid()).toBe("###.###\nS.....#\n#.#.#.E\n#.#.#.#\n#######\n");
  await app.drag(await app.square(1, 0), await app.square(0, 3), await app.square(0, 5));
  expect(await grid()).toBe("###.#S#\n#.....#\n#.#.#.E\n#.#.#.#\n#######\n");
});

test("outside the Edit tab, a drag pans, even from an end or while one is asked for", async ({
  app,
  page,
}) => {
  await app.start();
  for (const [name, maze, counts] of [
    ["a.txt", COMB, answer(COMB)],
    ["b.txt", COMB.replace(/[SE]/g, "#"), "– – –"],
  ] as const) {
    await app.open(name, maze);
    const before = await app.painting();
    await app.drag(await app.square(1, 0), await app.square(1, 3));
    expect(await app.painting()).not.toBe(before);
    await app.shows(counts);
  }
  await expect(page.getByText("The start is not known. Tap where it is. Undo")).toBeVisible();
});

test("two quick taps are the start and the exit", async ({ app, page }) => {
  await app.start();
  await app.open("a.txt", COMB.replace(/[SE]/g, "#"));
  await app.slowDown(700);
  const before = await app.painting();
  await app.tap(3, 1);
  expect(await app.painting()).not.toBe(before);
  await expect(page.getByText("The exit is not known")).toBeVisible();
  await app.tap(3, 5);
  await app.shows(answer("#######\n#.....#\n#.#.#.#\n#S#.#E#\n#######\n"));
});

test("a message does not move the maze, and gives the focus back", async ({ app, page }) => {
  await app.start();
  const box = await app.canvas.boundingBox();
  await app.canvas.focus();
  await app.offer("a.txt", "");
  await expect(app.alert).toBeVisible();
  expect(await app.canvas.boundingBox()).toEqual(box);
  await page.getByRole("button", { name: "Dismiss" }).press("Enter");
  await expect(app.canvas).toBeFocused();
});

test("a walker that never arrives says why", async ({ app, page }) => {
  await app.start();
  await app.open("a.txt", "#######\nS.....#\n#.....#\n#..E..#\n#.....#\n#.....#\n#######\n");
  await expect(page.getByText("goes round and round")).toHaveCount(2);
  await app.field("Step").fill("3");
  await expect(page.getByText("of never")).toBeHidden();
  await app.open("b.txt", "3 1 S#E");
  await expect(page.getByText("There is no way from the start to an exit.")).toBeVisible();
});

test("the zoom, the layer and a refusal stay with their maze", async ({ app, page }) => {
  await app.start();
  await app.open("a.txt", COMB);
  const plain = await app.painting();
  await app.press("Zoom in");
  await app.field("Distance to the exit").check();
  await app.offer("bad.txt", "words");
  await expect(page.getByText("Try bad.txt another way")).toBeVisible();
  await app.open("b.txt", COMB);
  expect(await app.painting()).toBe(plain);
  await expect(page.getByText("another way")).toBeHidden();
});

test("a photograph stays in view while an end is moved", async ({ app, page }) => {
  await app.start();
  await app.open("round.jpg", sample("round.jpg"));
  await app.tab("Edit");
  await app.field("Exit").check();
  const [before, box] = [
    await app.counts(),
    await page.getByRole("checkbox", { name: "Picture" }).elementHandle(),
  ];
  await page.mouse.click(...(await app.at(300, 190, [640, 480], 4)));
  await expect.poll(() => app.counts()).not.toBe(before);
  expect(await app.counts()).not.toContain("-1");
  // A new tracing would have been told the ends, and would not say that it found one.
  await expect(page.getByText("the middle at")).toBeVisible();
  expect(await box.evaluate((element) => element.isConnected)).toBe(true);
});
