import { WALKS, type LayerKind, type Walk } from "../engine/types";
import { Icon } from "../shell/controls";
import { css, PENS } from "../stage/scene";
import { chart, travel, walks, work } from "../work/history";
import { layer, layerKind, reasons } from "./layers";
import { isAtEnd, isPlaying, lastStep, seek, togglePlay, wholeStep } from "./player";

const NAMES: Record<Walk, string> = {
  left: "Left hand",
  right: "Right hand",
  shortest: "Shortest",
  seeker: "Seeker",
};

const LAYERS: [LayerKind | null, string][] = [
  [null, "None"],
  ["distances", "Distance to the exit"],
  ["explorer", "Where explorers go"],
  ["wanderer", "Where wanderers go"],
];

function toggle(walk: Walk): void {
  walks.value = WALKS.filter((it) => walks.value.includes(it) !== (it === walk));
  if (!chart.value?.lines[walk]) travel(0);
}

export function Routes() {
  return (
    <fieldset class="routes">
      <legend class="unseen">Routes</legend>
      {WALKS.map((walk) => (
        <Route key={walk} walk={walk} />
      ))}
      {chart.value?.counts.shortest === -1 && (
        <p class="inferred">There is no way from the start to an exit.</p>
      )}
    </fieldset>
  );
}

function Route({ walk }: { walk: Walk }) {
  const [count, isShown, pen] = [chart.value?.counts[walk], walks.value.includes(walk), PENS[walk]];
  const isUnderWay =
    isShown && wholeStep.value < (chart.value?.lines[walk]?.steps.at(-1) ?? 0) && !isAtEnd.value;
  const total = count === undefined ? "–" : count < 0 ? "never" : count.toLocaleString("en");
  const isCircling = count === -1 && chart.value?.counts.shortest !== -1;
  const reason =
    reasons.value?.[walk] ??
    (isCircling && "Its wall touches no exit, so it goes round and round.");
  return (
    <div class="route">
      <label>
        <input type="checkbox" checked={isShown} onChange={() => toggle(walk)} />
        <svg viewBox="0 0 1.3 0.4" aria-hidden="true">
          <path
            d="M.12 .2H1.2"
            style={{ stroke: `var(--${walk})` }}
            stroke-width={pen.width}
            stroke-dasharray={pen.dashes.join(" ") || undefined}
          />
        </svg>
        {NAMES[walk]}
      </label>
      <span class="count">
        {isUnderWay && (
          <span class="quiet">
            {wholeStep.value.toLocaleString("en")} {count === -1 ? "so far; arrives" : "of"}{" "}
          </span>
        )}
        <strong data-count={walk}>{total}</strong>
      </span>
      {reason && <p class="reason">{reason}</p>}
    </div>
  );
}

export function Player() {
  const isIdle = lastStep.value === 1;
  return (
    <div class="player" role="group" aria-label="Play the walks">
      <Icon
        name={isPlaying.value ? "pause" : "play"}
        label={isPlaying.value ? "Pause" : "Play"}
        class="play"
        disabled={isIdle}
        onClick={togglePlay}
      />
      <Icon
        name="back"
        label="Step back"
        disabled={isIdle}
        onClick={() => seek(wholeStep.value - 1)}
      />
      <Icon
        name="forward"
        label="Step on"
        disabled={isIdle}
        onClick={() => seek(isAtEnd.value ? 1 : wholeStep.value + 1)}
      />
      <input
        type="range"
        aria-label="Step"
        min={1}
        max={lastStep.value}
        value={wholeStep.value}
        disabled={isIdle}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function Legend() {
  if (!layer.value) return null;
  return (
    <div class="legend">
      {layer.value.heading && <p class="quiet">{layer.value.heading}</p>}
      <ul>
        {layer.value.legend.map(([colour, label], index) => (
          <li key={index}>
            <span style={{ background: css(colour) }} />
            {label}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function WatchPanel() {
  if (work.value?.maze.graph) return <p>Only a maze of square cells can be played step by step.</p>;
  const isTraced = work.value?.maze.unit === "pixels";
  return (
    <>
      <p>
        Press play, or step through the walks to read why each one turns where it does. The seeker
        heads for the exit as the crow flies.
      </p>
      <fieldset>
        <legend>Layer</legend>
        {LAYERS.slice(0, isTraced ? 2 : undefined).map(([kind, name]) => (
          <label key={name} class="check">
            <input
              type="radio"
              name="layer"
              checked={layerKind.value === kind}
              onChange={() => (layerKind.value = kind)}
            />
            {name}
          </label>
        ))}
      </fieldset>
      {layerKind.value && <Legend />}
      {!isTraced && (
        <p class="quiet">
          Explorers and wanderers choose at random. Only explorers remember where they have been.
        </p>
      )}
    </>
  );
}
