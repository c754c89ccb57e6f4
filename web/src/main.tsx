import { render } from "preact";
import { call } from "./engine/client";
import { openFirst } from "./open/examples";
import { acceptDropsAndPastes, follow, isTyping, menus } from "./open/open";
import { keepSaving, restore } from "./shelf/shelf";
import { App } from "./shell/app";
import { leaving } from "./shell/controls";
import "./style.css";
import { travel, work } from "./work/history";
import { cancel, isBusy, notice, run } from "./work/tasks";

/** Opens the maze in the address, and then drops it from there, so that a reload keeps later edits. */
function followAddress(): void {
  const fragment = location.hash;
  if (fragment.length < 2) return;
  history.replaceState(null, "", location.href.slice(0, -fragment.length));
  follow(fragment);
}

async function start(): Promise<void> {
  keepSaving();
  await run({ doing: "Starting" }, restore);
  await run({ doing: "Starting" }, async () => {
    menus.value = await call("menus");
    if (!work.value) await openFirst();
  });
  followAddress();
}

function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (key === "escape") leaving(isBusy.value ? cancel : () => (notice.value = null));
  if (!(event.ctrlKey || event.metaKey) || isTyping(event) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (!isBusy.value) travel(key === "y" || event.shiftKey ? 1 : -1);
}

const root = document.getElementById("app");
if (root) render(<App />, root);
acceptDropsAndPastes();
addEventListener("keydown", onKeyDown);
addEventListener("hashchange", followAddress);
void start();
