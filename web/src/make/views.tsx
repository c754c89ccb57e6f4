import { signal } from "@preact/signals";
import type { Recipe } from "../engine/types";
import { PUMPKIN } from "../open/examples";
import { menus, readable } from "../open/open";
import { FileButton } from "../open/views";
import { layerKind } from "../watch/layers";
import { Legend } from "../watch/views";
import { work } from "../work/history";
import { begin } from "../work/tasks";
import { improve, make, progress, stopImproving, USUAL } from "./make";
import { BLANK_PAD, Pad } from "./pad";

const recipe = signal(USUAL);
const shape = signal<"rectangle" | "drawn" | "file">("rectangle");
const drawn = signal(PUMPKIN);
const uploaded = signal<File | null>(null);
const changes = signal("6");
const mayShorten = signal(false);

function set(fields: Partial<Recipe>): void {
  recipe.value = { ...recipe.value, ...fields };
}

function generate(event: Event): void {
  event.preventDefault();
  begin("Generating", async () => {
    if (shape.value !== "file")
      return make(recipe.value, shape.value === "drawn" ? new Blob([drawn.value]) : null);
    if (!uploaded.value) throw new Error("Choose the outline’s file first.");
    return make(recipe.value, await readable(uploaded.value));
  });
}

export function MakePanel() {
  const { width, height, isThin, algorithm, loops, seed, hasFarDoors } = recipe.value;
  const side = { type: "number", min: 1, max: 4001, required: true } as const;
  return (
    <>
      <form class="fields" onSubmit={generate}>
        <label>
          Width
          <input
            {...side}
            value={width || ""}
            onInput={(event) => set({ width: event.currentTarget.valueAsNumber })}
          />
        </label>
        <label>
          Height
          <input
            {...side}
            value={height || ""}
            onInput={(event) => set({ height: event.currentTarget.valueAsNumber })}
          />
        </label>
        <label>
          Walls
          <select
            value={isThin ? "thin" : "blocks"}
            onChange={(event) => set({ isThin: event.currentTarget.value === "thin" })}
          >
            <option>thin</option>
            <option>blocks</option>
          </select>
        </label>
        <label>
          Algorithm
          <select
            value={algorithm}
            onChange={(event) => set({ algorithm: event.currentTarget.value })}
          >
            {menus.value.algorithms.map(([name, what]) => (
              <option key={name} title={what}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <label>
          Seed
          <input
            type="text"
            inputMode="numeric"
            placeholder="any"
            value={seed}
            onInput={(event) => set({ seed: event.currentTarget.value })}
          />
        </label>
        <label>
          Loops
          <select
            value={loops}
            onChange={(event) => set({ loops: Number(event.currentTarget.value) })}
          >
            <option value={0}>none</option>
            <option value={0.05}>a few</option>
            <option value={0.2}>many</option>
          </select>
        </label>
        <OutlineFields />
        <label class="check wide">
          <input
            type="checkbox"
            checked={hasFarDoors}
            onChange={() => set({ hasFarDoors: !hasFarDoors })}
          />
          Doors far apart
        </label>
        <button class="wide">Generate</button>
      </form>
      <Improver />
    </>
  );
}

function OutlineFields() {
  return (
    <>
      <label class="wide">
        Outline
        <select
          value={shape}
          onChange={(event) => (shape.value = event.currentTarget.value as typeof shape.value)}
        >
          <option value="rectangle">a rectangle</option>
          <option value="drawn">drawn here</option>
          <option value="file">from a file</option>
        </select>
      </label>
      {shape.value === "drawn" && (
        <>
          <Pad text={drawn.value} onChange={(change) => (drawn.value = change(drawn.value))} />
          <button type="button" class="wide" onClick={() => (drawn.value = BLANK_PAD)}>
            Clear the outline
          </button>
        </>
      )}
      {shape.value === "file" && (
        <>
          <FileButton class="wide" onFile={(file) => (uploaded.value = file)}>
            {uploaded.value?.name ?? "Choose the outline"}
          </FileButton>
          <p class="quiet wide">In a picture, dark is the field and red is kept open.</p>
        </>
      )}
    </>
  );
}

function Improver() {
  const report = work.value?.improvement?.report;
  const submit = (event: Event) => {
    event.preventDefault();
    if (progress.value === null)
      improve(changes.value ? Number(changes.value) : null, mayShorten.value);
    else stopImproving();
  };
  return (
    <form class="fields improver" onSubmit={submit}>
      <h3 class="wide">Make it harder</h3>
      <label class="wide">
        Walls to change, at most
        <input
          type="number"
          min={2}
          max={1_000_000}
          placeholder="any number"
          value={changes}
          onInput={(event) => (changes.value = event.currentTarget.value)}
        />
      </label>
      <label class="check wide">
        <input
          type="checkbox"
          checked={mayShorten}
          onChange={() => (mayShorten.value = !mayShorten.value)}
        />
        Allow a shorter way out
      </label>
      <button class="wide">
        {progress.value === null ? "Improve" : "Stop, and keep the best"}
      </button>
      {progress.value !== null && (
        <progress class="wide" aria-label="Search" value={progress.value} />
      )}
      {report && (
        <div class="wide" role="status">
          <p>
            The luckiest of the two hands and the seeker now walks{" "}
            <strong data-lost>{report.after.lost}</strong> further than it has to, up from{" "}
            {report.before.lost}.
            {report.ceiling !== null && ` No layout can pass ${report.ceiling}.`}
          </p>
          {!layerKind.value && <Legend />}
        </div>
      )}
    </form>
  );
}
