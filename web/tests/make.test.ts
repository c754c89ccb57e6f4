import { expect } from "@playwright/test";
import { answer, cli, drawn, test } from "./page";

for (const [shape, option] of [
  ["round", "--tiling"],
  ["heart", "--shape"],
] as const) {
  test(`puzzles that are ${shape} are the command line's, and are saved`, async ({ app, page }) => {
    await app.start();
    await app.tab("Make");
    await app.menu("Shape").selectOption(shape);
    await app.retype("How many", "3");
    await app.field("Their seed").fill("5");
    await app.press("Make puzzles");
    const making = `puzzles --level easy ${option} ${shape} --count 3 --seed 5`;
    const [first = "", second = ""] = answer(drawn(making, Buffer.from(""), "json")).split("\n");
    await app.shows(first);
    await app.press("Next maze");
    await app.shows(second);
    expect(String(await app.saved("Sheets to print", "Make")).match(/MediaBox/g)).toHaveLength(4);
    expect(answer(await app.saved("Text"))).toBe(second);
    const whole = await app.painting();
    await app.field("Left hand").uncheck();
    await expect.poll(() => app.painting()).not.toBe(whole);
    await app.reload();
    await app.shows(second);
    await app.tab("Edit");
    await expect(page.getByText("can be edited")).toHaveCount(shape === "round" ? 1 : 0);
  });
}

test("a quick line round the pad is filled, and a reload keeps it", async ({ app, page }) => {
  await app.start();
  await app.tab("Make");
  await page.getByText("One maze, in every detail").click();
  await app.menu("Outline").selectOption("drawn");
  await app.press("Clear the outline");
  await page.locator(".pad").scrollIntoViewIfNeeded();
  const box = (await page.locator(".pad").boundingBox()) ?? { x: 0, y: 0, width: 0 };
  const at = (x: number, y: number) =>
    [box.x + ((x + 0.5) * box.width) / 18, box.y + ((y + 0.5) * box.width) / 18] as const;
  await page.mouse.move(...at(2, 2));
  await page.mouse.down();
  for (const [x, y] of [
    [13, 2],
    [13, 10],
    [2, 10],
    [2, 2],
  ] as const)
    await page.mouse.move(...at(x, y));
  await page.mouse.up();
  await expect(page.locator(".pad [data-symbol='#']")).toHaveCount(12 * 9);
  await app.field("Seed").fill("4");
  await app.reload();
  await app.tab("Make");
  await page.getByText("One maze, in every detail").click();
  await app.press("Generate");
  const outline = `${"#".repeat(12)}\n`.repeat(9);
  await app.shows(answer(cli("generate --cells 16x12 --doors far --seed 4 --shape -", outline)));
});
