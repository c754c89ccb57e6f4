import { render } from "preact";
import { call } from "./engine/client";
import { mazeIn } from "./keep/link";
import { keepSaving, load } from "./keep/storage";
import { openFirst } from "./open/examples";
import { acceptDropsAndPastes, isTyping, menus } from "./open/open";
import { App } from "./shell/app";
import "./shell/style.css";
import { fresh, push, restore, travel, work } from "./work/history";
import { run } from "./work/tasks";

/** Opens the maze in the address, and then drops it from there, so that a reload keeps later edits. */
async function followLink(): Promise<void> {
  const fragment = location.hash;
  if (fragment.length < 2) return;
  history.replaceState(null, "", location.href.slice(0, -fragment.length));
  await run("Opening the link", async () => {
    await push(fresh({ maze: await call("checked", await mazeIn(fragment)), source: null }));
  });
}

async function start(): Promise<void> {
  await run("Starting", async () => {
    menus.value = await call("menus");
    const saved = await load();
    if (saved) await restore(saved);
  });
  if (!work.value) await run("Starting", openFirst);
  keepSaving();
  await followLink();
}

function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTyping(event) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? 1 : -1);
}

const root = document.getElementById("app");
if (root) render(<App />, root);
acceptDropsAndPastes();
addEventListener("keydown", onKeyDown);
addEventListener("hashchange", () => void followLink());
void start();
