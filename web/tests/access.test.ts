import { expect } from "@playwright/test";
import axe from "axe-core";
import { PHONE, sample, test, type App } from "./page";

async function expectNoViolation({ page }: App) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run(),
  );
  expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

for (const [name, options] of Object.entries({
  desktop: {},
  phone: { ...PHONE, colorScheme: "dark" as const },
})) {
  test.describe(name, () => {
    test.use(options);

    test("axe finds nothing, and nothing is wider than the screen", async ({ app, page }) => {
      await app.start();
      await app.open("contest.in", sample("contest.in"));
      await page.getByText("Change how it is read").click();
      await app.field("Step").fill("3");
      await app.field("Where explorers go").check();
      await expect(page.getByText("Nobody")).toBeVisible();
      await expectNoViolation(app);
      await app.open("round.jpg", sample("round.jpg"));
      await app.offer("bad.txt", "1\n4 1\nS?.E\n");
      await expect(app.alert).toBeVisible();
      for (const tab of ["Edit", "Make", "Keep"]) {
        await app.tab(tab);
        if (tab === "Make") await app.menu("Shape").selectOption("drawn");
        await expectNoViolation(app);
      }
    });
  });
}

test("printing leaves out the controls", async ({ app, page }) => {
  await app.start();
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("button:visible, input:visible, textarea:visible")).toHaveCount(0);
  await expect(app.canvas).toBeVisible();
  await expect(page.getByText("Left hand", { exact: true })).toBeVisible();
});

test.describe("by touch", () => {
  test.use(PHONE);

  test("every target is 44 pixels each way", async ({ app, page }) => {
    await app.start();
    await app.open("contest.in", sample("contest.in"));
    await page.getByText("Change how it is read").tap();
    for (const tab of ["Watch", "Edit", "Make", "Keep"]) {
      await app.tab(tab);
      const controls = page.locator("button, select, textarea, summary, input");
      const small = await controls.filter({ visible: true }).evaluateAll((all) =>
        all.flatMap((control) => {
          const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
          return Math.min(width, height) < 44 ? control.outerHTML : [];
        }),
      );
      expect(small).toEqual([]);
    }
  });

  test("there is somewhere to paste, and a message is in view", async ({ app, page }) => {
    await app.start();
    await app.field("Paste a maze or a link").tap();
    await app.paste("3 1 S.E", "textarea");
    await app.shows("3 3 3");
    await app.paste("no maze", "textarea");
    await expect(app.alert).toBeInViewport({ ratio: 1 });
    await app.tab("Make");
    await app.field("Their seed").fill("x");
    await app.press("Make puzzles");
    await expect(page.getByRole("form", { name: "Puzzles" }).getByRole("alert")).toBeInViewport();
  });

  test("two fingers zoom, one pans, and the camera is offered", async ({ app, page }) => {
    await app.start();
    await expect(page.getByRole("button", { name: "Take a photo" })).toBeVisible();
    const session = await page.context().newCDPSession(page);
    const swipe = async (...frames: number[][]) => {
      for (const [index, xs] of frames.entries()) {
        const touchPoints = xs.map((x, id) => ({ x, y: 300, id }));
        await session.send("Input.dispatchTouchEvent", {
          type: index ? "touchMove" : "touchStart",
          touchPoints,
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      return app.painting();
    };
    const whole = await app.painting();
    const zoomed = await swipe([150, 200], [120, 230], [90, 260]);
    const panned = await swipe([150], [180], [220]);
    expect(new Set([whole, zoomed, panned]).size).toBe(3);
    await app.press("Show it all");
    expect(await app.painting()).toBe(whole);
  });
});
