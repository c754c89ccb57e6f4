import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { answer, cli, drawn, FILE, sample, test } from "./page";

const FIRST = cli("generate --cells 9x7 --loops 0.1 --seed 14");

test("the page is under 3 MB compressed", () => {
  expect(gzipSync(readFileSync(FILE)).length).toBeLessThan(3_000_000);
});

for (const isServed of [false, true]) {
  test.describe(isServed ? "served" : "from disk", () => {
    test.use({ isServed });

    test("it opens solved, and answers as the command line does", async ({ app }) => {
      await app.start();
      await app.shows(answer(FIRST));
      const giant = cli("generate --size 301x201 --loops 0.1 --seed 2");
      const files = {
        "a.txt": cli("generate --cells 30x20 --goal centre --seed 1"),
        "b.in": giant,
        "c.npy": cli("convert --to npy", giant),
        "d.png": drawn("show --routes none", FIRST, "png"),
        "e.jpg": sample("round.jpg"),
        "f.txt": cli("generate --size 41x41 --shape ../samples/pumpkin.txt --seed 1"),
      };
      for (const [name, content] of Object.entries(files)) {
        await app.open(name, content);
        await app.shows(answer(content));
      }
      await app.reload();
      await app.shows(answer(files["f.txt"]));
      await app.pick("e.jpg");
      await app.shows(answer(files["e.jpg"]));
    });
  });
}

test("a maze can be pasted, dropped, or drawn as SVG", async ({ app, page }) => {
  await app.start();
  await app.paste("#####\nS...E\n##.##\n#####");
  await app.shows("5 7 5");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["3 1 S.E"], "dropped.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await app.shows("3 3 3");
  await app.open("a.svg", cli("show --routes none --to svg", FIRST));
  await app.shows(answer(FIRST));
});

test("a damaged maze of a file hides none of the others", async ({ app, page }) => {
  await app.start();
  await app.open("a.in", "2\n4 1\nS?.E\n3 1\nS.E\n");
  await expect(page.getByText("This maze cannot be read. Line 3")).toBeVisible();
  await app.press("Next maze");
  await app.shows("3 3 3");
  const counts = await app.saved("The counts of every maze in the file");
  expect(String(counts)).toMatch(/^Line 3.*\n3 3 3\n$/);
  await app.press("Previous maze");
  await app.shows("– – –");
});

test("of two close readings, one is picked", async ({ app, page }) => {
  await app.start();
  await app.offer("a.txt", "1 1 0\n0 1 0\n0 1 1\n");
  const rivals = page.getByRole("group", { name: "Which is your maze?" }).getByRole("button");
  await expect(rivals).toHaveCount(2);
  await rivals.first().click();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("a.txt");
  await expect(rivals).toHaveCount(0);
});

test("what was inferred can be changed, and unknown ends are tapped", async ({ app, page }) => {
  await app.start();
  await app.open("room.txt", "#######\n#..x..#\n#.##..#\n#.....#\n#######\n");
  await page.getByText("Change how it is read").click();
  await app.field("Wall symbols").fill("#x");
  await app.press("Read it again");
  await expect(page.getByText("The start is not known")).toBeVisible();
  await page.mouse.click(...(await app.at(2.5, 1.5, [7, 5])));
  await expect(page.getByText("The exit is not known")).toBeVisible();
  await page.mouse.click(...(await app.at(4.5, 1.5, [7, 5])));
  await app.shows(answer("#######\n#.S#E.#\n#.##..#\n#.....#\n#######\n"));
});

test("bad input is explained as text, and the maze stays", async ({ app, page }) => {
  await app.start();
  const cases: [Buffer | string, string][] = [
    ["1\n4 1\nS?.E\n", "Line 3, column 2"],
    [sample("round.jpg").subarray(0, 300), "amaged"],
    ["", "o maze"],
    ["%PDF-1.7\n", "screenshot"],
    ["just\nwords\n", "name its walls"],
    ["<svg><oops", "SVG is damaged"],
    [cli("generate --size 4003x4003 --seed 1 --to png"), "4,001"],
    ["version 1\n0 a.map 3 2 0 0 2 1 3\n", "map"],
  ];
  for (const [content, message] of cases) {
    await app.offer("<img src=x onerror=alert(1)>", content);
    await expect(app.alert).toContainText(message);
    await expect(app.alert).toContainText("<img src=x");
    await expect(app.alert).not.toContainText(/--|pdftoppm|pipe|convert|npy|Routes/);
    await app.shows(answer(FIRST));
  }
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("the page recovers from a crash in its worker", async ({ app, page }) => {
  await app.start();
  await page.workers()[0]?.evaluate(() => {
    JSON.parse = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await app.offer("a.txt", "3 1 S.E");
  await expect(app.alert).toContainText("as it was");
  await app.open("a.txt", "3 1 S.E");
  await app.shows("3 3 3");
});

test("a WebP that its camera turned lies upright under its routes", async ({ app }) => {
  await app.start();
  await app.open("a.png", readFileSync("tests/upright.png"));
  const upright = await app.painting();
  await app.open("b.webp", readFileSync("tests/turned.webp"));
  expect(await app.painting()).toBe(upright);
});

test("a maze of a million squares is no solid block of one route's colour", async ({ app }) => {
  await app.start();
  await app.open("large.in", cli("generate --size 1001x1001 --seed 1"));
  await app.painting();
  const blueShare = await app.canvas.evaluate((canvas: HTMLCanvasElement) => {
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy?.drawImage(canvas, 0, 0);
    const pixels = copy?.getImageData(width / 2 - 100, height / 2 - 100, 200, 200).data ?? [];
    let blue = 0;
    for (let at = 0; at < pixels.length; at += 4)
      if ((pixels[at + 2] ?? 0) > (pixels[at] ?? 0) + 100) blue++;
    return blue / (pixels.length / 4);
  });
  expect(blueShare).toBeLessThan(0.1);
});
