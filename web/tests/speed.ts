/**
 * The page's benchmark. After `web/build` and `cargo build --release`, run this in `web`:
 *
 *     CANDYCORN=../target/release/candycorn npx playwright test --project speed
 */

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cli, test } from "./page";

const share = (times: number[], part: number) =>
  times.toSorted((a, b) => a - b)[Math.floor(part * times.length)] ?? NaN;
const spread = (times: number[]) =>
  `median ${share(times, 0.5).toFixed(1)} ms, p95 ${share(times, 0.95).toFixed(1)} ms`;

test("an edit", async ({ app, page }) => {
  await app.start();
  await app.open("a.txt", cli("generate --cells 100x100 --doors far --seed 1"));
  await app.tab("Edit");
  await app.canvas.press("ArrowRight");
  const times = [];
  for (let edit = 0; edit < 60; edit++) {
    await app.field(edit % 2 ? "Wall" : "Erase").check();
    await page.waitForTimeout(100);
    // From the key until the frame that has the new routes has been painted.
    const time = await app.canvas.evaluate((canvas: HTMLCanvasElement) => {
      const [context, began] = [canvas.getContext("2d"), performance.now()];
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
      return new Promise<number>((done) => {
        setTimeout(() => done(NaN), 500);
        // The letters of the ends are the last thing to be painted.
        if (context) context.fillText = () => setTimeout(() => done(performance.now() - began));
      });
    });
    if (edit > 0) times.push(time);
  }
  console.log(
    `an edit to 100x100 cells, until its routes are painted: ${spread(times)}; two frames are 33.3 ms`,
  );
});

test("solving", async ({ app, page }) => {
  const folder = mkdtempSync(join(tmpdir(), "candycorn"));
  const file = join(folder, "batch.in");
  const kinds = [
    "--loops 0",
    "--loops 0.1",
    "--algorithm scatter",
    "--algorithm scatter --density 0.03",
  ];
  const mazes = kinds.map((kind) =>
    cli(`generate --size 40x40 --count 15000 --seed 1 ${kind}`).subarray(6),
  );
  writeFileSync(file, Buffer.concat([Buffer.from("60000\n"), ...mazes]));
  await app.start();
  await page.locator("input[type=file]").first().setInputFiles(file);
  await page.getByText("of 60,000").waitFor();
  await page.waitForTimeout(2000);
  const best = async (work: () => unknown) => {
    const times = [];
    for (let run = 0; run < 7; run++) {
      const began = performance.now();
      times.push(Number(await work()) || performance.now() - began);
    }
    return Math.min(...times);
  };
  const native = await best(() => void cli(`solve --threads 1 ${file}`));
  const ours = await best(async () => {
    await app.saved("The counts of every maze in the file");
    return page
      .workers()[0]
      ?.evaluate(() => performance.getEntriesByName("answers").at(-1)?.duration);
  });
  console.log(
    `60,000 contest mazes read and solved: ${ours.toFixed(0)} ms, ${(ours / native).toFixed(1)}x the native time`,
  );
  rmSync(folder, { recursive: true });
});

test("panning", async ({ app, page }) => {
  await app.start();
  await app.open("giant.in", cli("generate --size 2001x2001 --seed 1"));
  for (const zooms of [0, 4, 3, 3]) {
    for (let zoom = 0; zoom < zooms; zoom++) await app.canvas.press("+");
    await page.waitForTimeout(1000);
    const times = await app.canvas.evaluate(async (canvas) => {
      const stamps: number[] = [];
      for (let frame = 0; frame < 120; frame++) {
        canvas.dispatchEvent(
          new KeyboardEvent("keydown", { key: frame % 10 < 5 ? "ArrowLeft" : "ArrowRight" }),
        );
        stamps.push(await new Promise(requestAnimationFrame));
      }
      return stamps.slice(1).map((stamp, index) => stamp - (stamps[index] ?? 0));
    });
    console.log(`panning 2,001x2,001 after ${zooms} more zooms, between frames: ${spread(times)}`);
  }
});
