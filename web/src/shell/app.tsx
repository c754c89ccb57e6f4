/** The page as a whole. */

import type { FunctionComponent } from "preact";
import { EditPanel, EndPrompt } from "../edit/views";
import { cancel } from "../engine/client";
import { trouble } from "../keep/storage";
import { KeepPanel } from "../keep/views";
import { MakePanel } from "../make/views";
import { About, Examples, OpenButtons } from "../open/views";
import { ARROWS, Stage, ZoomButtons } from "../stage/stage";
import { Player, Routes, WatchPanel } from "../watch/views";
import { canRedo, canUndo, travel } from "../work/history";
import { busy, notice } from "../work/tasks";
import { Icon } from "./icons";
import { tab, TABS, type Tab } from "./tabs";

const PANELS: Record<Tab, FunctionComponent> = {
  Watch: WatchPanel,
  Edit: EditPanel,
  Make: MakePanel,
  Keep: KeepPanel,
};

export function App() {
  return (
    <>
      <header>
        <h1>candycorn</h1>
        <p>
          Three ways through a maze: with your left hand on the wall, with your right hand, and by
          the shortest route.
        </p>
        <div class="cluster history">
          <Icon name="undo" label="Undo" disabled={!canUndo.value} onClick={() => travel(-1)} />
          <Icon name="redo" label="Redo" disabled={!canRedo.value} onClick={() => travel(1)} />
        </div>
        <OpenButtons />
      </header>
      <main>
        <div class="theatre">
          <Notices />
          <Stage />
          <div class="controls">
            <Player />
            <ZoomButtons />
          </div>
        </div>
        <div class="side">
          <Routes />
          <About />
          <Tabs />
        </div>
        <Examples />
      </main>
    </>
  );
}

function Notices() {
  const shown = notice.value && (
    <div class={notice.value.isError ? "notice error" : "notice"}>
      <p>{notice.value.text}</p>
      <Icon name="close" label="Dismiss" onClick={() => (notice.value = null)} />
    </div>
  );
  return (
    <div class="notices">
      <div role="alert">{notice.value?.isError && shown}</div>
      <div role="status">
        {!notice.value?.isError && shown}
        {trouble.value && <p class="notice">{trouble.value}</p>}
        <EndPrompt />
        {busy.value && (
          <div class="notice busy">
            <p>{busy.value}…</p>
            <button type="button" onClick={cancel}>
              Cancel
            </button>
          </div>
        )}
      </div>
    </div>
  );
}

function Tabs() {
  const Panel = PANELS[tab.value];
  const onKeyDown = (event: KeyboardEvent) => {
    const by = ARROWS[event.key]?.[0];
    if (!by) return;
    tab.value = TABS.at((TABS.indexOf(tab.value) + by) % TABS.length) ?? tab.value;
    document.getElementById(`tab-${tab.value}`)?.focus();
  };
  return (
    <>
      <div role="tablist" aria-label="What to do" onKeyDown={onKeyDown}>
        {TABS.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            role="tab"
            aria-selected={name === tab.value}
            aria-controls="panel"
            tabIndex={name === tab.value ? 0 : -1}
            onClick={() => (tab.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div id="panel" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
        <Panel />
      </div>
    </>
  );
}
