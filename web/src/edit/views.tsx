import { hasEnds, type Side } from "../engine/types";
import { tab } from "../shell/tabs";
import { work } from "../work/history";
import { isBusy } from "../work/tasks";
import { Stroke } from "./stroke";
import { chosenTool, cursor, isEditable, missingEnd, type Tool } from "./tools";

const TOOLS: [Tool, string][] = [
  ["wall", "Wall"],
  ["erase", "Erase"],
  ["start", "Start"],
  ["exit", "Exit"],
  ["move", "Pan"],
];
const SIDES: Side[] = ["north", "east", "south", "west"];

export function EditPanel() {
  const maze = work.value?.maze;
  if (!isEditable.value) return <p>Only a maze of square cells can be edited.</p>;
  const face = (side: string) =>
    new Stroke().add({ kind: "face", facing: SIDES.find((it) => it === side) ?? null });
  return (
    <>
      <fieldset class="segments">
        <legend class="unseen">Tool</legend>
        {TOOLS.map(([tool, name]) => (
          <label key={tool}>
            <input
              type="radio"
              name="tool"
              checked={chosenTool.value === tool}
              onChange={() => (chosenTool.value = tool)}
            />
            <span>{name}</span>
          </label>
        ))}
      </fieldset>
      <p>
        {maze?.unit === "pixels"
          ? "Paint over a broken wall to mend it, or erase a pencil mark. Drag S or E to move it."
          : "Tap or drag to draw and erase walls. Drag S or E to move it; on the outer wall it makes a door."}
      </p>
      <p class="quiet">
        By keyboard: go to the maze, move the cursor with the arrows, and press Enter.{" "}
        <span aria-live="polite">
          {cursor.value && `It is at row ${cursor.value[0]}, column ${cursor.value[1]}.`}
        </span>
      </p>
      <div class="fields">
        <label class="wide">
          First heading
          <select
            disabled={isBusy.value || !maze || !hasEnds(maze)}
            value={maze?.facing ?? ""}
            onChange={(event) => face(event.currentTarget.value)}
          >
            <option value="">Away from the wall</option>
            {SIDES.map((side) => (
              <option key={side}>{side}</option>
            ))}
          </select>
        </label>
      </div>
    </>
  );
}

export function EndPrompt() {
  const end = missingEnd.value;
  if (!end) return null;
  const how =
    tab.value === "Edit"
      ? `Place it with the ${end === "start" ? "Start" : "Exit"} tool.`
      : "Tap where it is.";
  return (
    <p class="prompt" role="status">
      <strong>The {end} is not known.</strong> {how} Undo takes back a wrong tap.
    </p>
  );
}
