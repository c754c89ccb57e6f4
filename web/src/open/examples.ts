import contest from "../../../samples/contest.in?raw";
import pumpkin from "../../../samples/pumpkin.txt?raw";
import photograph from "../../../samples/round.jpg?inline";
import { make, USUAL } from "../make/make";
import { NO_OPTIONS, read } from "./open";

export const PUMPKIN = pumpkin;

function readSample(name: string, content: BlobPart): Promise<void> {
  return read({ name, file: new Blob([content]), reading: NO_OPTIONS, index: 0 });
}

export const openFirst = () =>
  make({ ...USUAL, width: 9, height: 7, loops: 0.1, seed: "14", hasFarDoors: false }, null);

export const EXAMPLES: Record<string, () => Promise<void>> = {
  "A small maze": openFirst,
  "A photograph": () => {
    const bytes = Uint8Array.from(atob(photograph.split(",")[1] ?? ""), (it) => it.charCodeAt(0));
    return readSample("round.jpg", bytes);
  },
  "A corn field": () => make({ ...USUAL, width: 27, height: 21, seed: "7" }, new Blob([pumpkin])),
  "The contest’s sample": () => readSample("contest.in", contest),
};
