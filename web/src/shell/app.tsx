/** The page as a whole. */

import type { FunctionComponent } from "preact";
import { missingEnd } from "../edit/tools";
import { EditPanel, EndPrompt } from "../edit/views";
import { KeepPanel } from "../keep/views";
import { MakePanel } from "../make/views";
import { About, Examples, OpenButtons } from "../open/views";
import { trouble } from "../shelf/shelf";
import { ARROWS, Stage, ZoomButtons } from "../stage/stage";
import { Player, Routes, WatchPanel } from "../watch/views";
import { canRedo, canUndo, travel } from "../work/history";
import { cancel, isBusy, tasks } from "../work/tasks";
import { Icon, leaving, Message } from "./controls";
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
            {missingEnd.value ? <EndPrompt /> : <Player />}
            <ZoomButtons />
          </div>
        </div>
        <div class="side">
          <Routes />
          {trouble.value && (
            <p class="notice" role="status">
              {trouble.value}
            </p>
          )}
          <About />
          <Tabs />
        </div>
        <Examples />
      </main>
    </>
  );
}

/** They lie over the maze, so that they never move it. */
function Notices() {
  const [running, ...waiting] = tasks.value.map(({ doing }) => doing);
  return (
    <div class="notices">
      <Message place="stage" />
      <div role="status">
        {isBusy.value && (
          <div class="notice busy">
            <p>
              {running}…{waiting.length > 0 && ` Then: ${[...new Set(waiting)].join(", ")}`}
            </p>
            <button type="button" onClick={() => leaving(cancel)}>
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
