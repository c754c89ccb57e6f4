import type { Puzzles, Recipe } from "../engine/types";
import { saveSheet } from "../keep/saving";
import { PaperField } from "../keep/views";
import { menus, readable } from "../open/open";
import { FileButton } from "../open/views";
import { Action, Message } from "../shell/controls";
import { Check, Choice, Field, Form } from "../shell/fields";
import { work } from "../work/history";
import { begin } from "../work/tasks";
import { Improver } from "./improver";
import { generate, makePuzzles } from "./make";
import { BLANK_PAD, Pad } from "./pad";
import { set, settings, type Settings } from "./settings";

const MOST_PUZZLES = 100;
const TILINGS = { square: "square cells", hex: "hexagons", triangle: "triangles", round: "rings" };
const OWN_OUTLINES = { drawn: "drawn here", file: "from a file" };
const SEED = { type: "text", inputMode: "numeric", placeholder: "any" } as const;

const named = (names: string[]) => Object.fromEntries(names.map((name) => [name, name]));

export function MakePanel() {
  return (
    <>
      <PuzzleForm />
      <details class="apart">
        <summary>One maze, in every detail</summary>
        <RecipeForm />
      </details>
      <Improver />
    </>
  );
}

function PuzzleForm() {
  const { puzzles } = settings.value;
  const change = (changes: Partial<Puzzles>) => set({ puzzles: { ...puzzles, ...changes } });
  const { levels, outlines } = menus.value;
  return (
    <Form label="Puzzles" onSubmit={makePuzzles}>
      <Choice
        label="Level"
        options={named(levels.map(([name]) => name))}
        value={puzzles.level}
        onValue={(level) => change({ level })}
      />
      <Choice
        label="Shape"
        options={{ ...TILINGS, ...named(outlines), ...OWN_OUTLINES }}
        value={puzzles.pattern}
        onValue={(pattern) => change({ pattern })}
      />
      <OwnOutline kind={puzzles.pattern} />
      <Field
        label="How many"
        type="number"
        min={1}
        max={MOST_PUZZLES}
        required
        value={puzzles.count || ""}
        onValue={(count) => change({ count: Number(count) })}
      />
      <Field
        label="Their seed"
        {...SEED}
        value={puzzles.seed}
        onValue={(seed) => change({ seed })}
      />
      <Action doing="Making puzzles" class="wide primary">
        Make puzzles
      </Action>
      {work.value?.source?.level && (
        <>
          <Action doing="Saving" onClick={saveSheet}>
            Sheets to print
          </Action>
          <PaperField />
        </>
      )}
      <Message place="puzzles" />
    </Form>
  );
}

function RecipeForm() {
  const { recipe, shape } = settings.value;
  const change = (changes: Partial<Recipe>) => set({ recipe: { ...recipe, ...changes } });
  const side = { type: "number", min: 1, max: 4001, required: true } as const;
  return (
    <Form label="One maze" onSubmit={generate}>
      <Field
        label="Width"
        {...side}
        value={recipe.width || ""}
        onValue={(it) => change({ width: Number(it) })}
      />
      <Field
        label="Height"
        {...side}
        value={recipe.height || ""}
        onValue={(it) => change({ height: Number(it) })}
      />
      <Choice
        label="Walls"
        options={named(["thin", "blocks"])}
        value={recipe.isThin ? "thin" : "blocks"}
        onValue={(it) => change({ isThin: it === "thin" })}
      />
      <Choice
        label="Algorithm"
        options={named(menus.value.algorithms.map(([name]) => name))}
        value={recipe.algorithm}
        onValue={(algorithm) => change({ algorithm })}
      />
      <Field label="Seed" {...SEED} value={recipe.seed} onValue={(seed) => change({ seed })} />
      <Choice
        label="Loops"
        options={{ "0": "none", "0.05": "a few", "0.2": "many" }}
        value={String(recipe.loops)}
        onValue={(it) => change({ loops: Number(it) })}
      />
      <Choice
        label="Outline"
        options={{ rectangle: "a rectangle", ...OWN_OUTLINES }}
        value={shape}
        onValue={(it) => set({ shape: it as Settings["shape"] })}
      />
      <OwnOutline kind={shape} />
      <Check
        label="Doors far apart"
        value={recipe.hasFarDoors}
        onValue={(hasFarDoors) => change({ hasFarDoors })}
      />
      <Action doing="Generating" class="wide">
        Generate
      </Action>
      <Message place="generate" />
    </Form>
  );
}

function OwnOutline({ kind }: { kind: string }) {
  const upload = (file: File) =>
    begin({ doing: "Reading", about: file.name }, async () =>
      set({ uploaded: { name: file.name, file: await readable(file) } }),
    );
  if (kind === "drawn") {
    return (
      <>
        <p class="quiet wide">
          Draw the field, or just a line round it. A stroke that begins on the field rubs it out.
        </p>
        <Pad
          text={settings.value.drawn}
          onChange={(change) => set({ drawn: change(settings.value.drawn) })}
        />
        <button type="button" class="wide" onClick={() => set({ drawn: BLANK_PAD })}>
          Clear the outline
        </button>
      </>
    );
  }
  if (kind !== "file") return null;
  return (
    <>
      <FileButton class="wide" onFile={upload}>
        {settings.value.uploaded?.name ?? "Choose the outline"}
      </FileButton>
      <p class="quiet wide">
        In a picture, what is dark or coloured is the field, and red is kept open.
      </p>
    </>
  );
}
