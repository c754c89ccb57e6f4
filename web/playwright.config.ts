import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const FIND = "command -v chromium || command -v chromium-browser || command -v google-chrome";

export default defineConfig({
  testDir: "tests",
  reporter: "dot",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? execSync(FIND).toString().trim() },
  },
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    // From 1.65, Playwright begins with a command that Firefox 157 lacks.
    {
      name: "firefox",
      testMatch: "*.test.ts",
      // Only Chromium can be made to act as a phone or a printer, or to crash its worker.
      grepInvert: /phone|by touch|printing|crash/,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.FIREFOX },
      },
    },
    { name: "speed", testMatch: "speed.ts", timeout: 600_000 },
  ],
});
