import { isEditable } from "../edit/tools";
import { hasEnds, type Report } from "../engine/types";
import { saveChanges } from "../keep/saving";
import { Action, Message } from "../shell/controls";
import { Check, Field, Form } from "../shell/fields";
import { layerKind } from "../watch/layers";
import { Legend } from "../watch/views";
import { work } from "../work/history";
import { improve, progress, stopImproving } from "./make";
import { set, settings } from "./settings";

const MOST_LISTED = 12;

export function Improver() {
  const { changes, mayShorten } = settings.value;
  if (!work.value || !isEditable.value || work.value.maze.unit === "pixels") return null;
  const { maze, improvement } = work.value;
  return (
    <div class="apart">
      <Form label="Make it harder" onSubmit={improve}>
        <h3 class="wide">Make it harder</h3>
        <Field
          label="Walls to change, at most"
          type="number"
          min={2}
          max={1_000_000}
          placeholder="any"
          value={changes}
          onValue={(it) => set({ changes: it })}
        />
        <Check
          label="Allow a shorter way out"
          value={mayShorten}
          onValue={(it) => set({ mayShorten: it })}
        />
        <Action doing="Improving" class="wide" disabled={!hasEnds(maze)}>
          Improve
        </Action>
        {progress.value !== null && (
          <>
            <progress class="wide" aria-label="Search" value={progress.value} />
            <button type="button" class="wide" onClick={stopImproving}>
              Stop, and keep the best
            </button>
          </>
        )}
        <Message place="improve" />
        {improvement && <Outcome report={improvement.report} unit={maze.unit} />}
      </Form>
    </div>
  );
}

function Outcome({ report, unit }: { report: Report; unit: string }) {
  const { before, after, ceiling, changes } = report;
  const listed = changes.slice(0, MOST_LISTED).map((it) => `${it.action} ${it.reference}`);
  return (
    <>
      <div class="wide" role="status">
        <p>
          The luckiest of the two hands and the seeker now walks{" "}
          <strong data-lost>{after.lost}</strong> {unit} further than it has to, up from{" "}
          {before.lost}.
          {ceiling !== null &&
            ` With no loops, and the shortest way out that was allowed, the most that it can be is ${ceiling} ${unit}.`}
        </p>
        {!layerKind.value && <Legend />}
        <p class="quiet">
          The walls: {listed.join(", ")}
          {changes.length > MOST_LISTED && " and more"}. A saved drawing has the grid that names
          them.
        </p>
      </div>
      <Action doing="Saving" class="wide" onClick={saveChanges}>
        The list of walls to move
      </Action>
    </>
  );
}
