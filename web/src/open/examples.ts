import contest from "../../../samples/contest.in?raw";
import photograph from "../../../samples/round.jpg?inline";
import { generated, make } from "../make/make";
import { USUAL } from "../make/settings";
import { showInPassing } from "../shelf/shelf";
import { readFile } from "./open";

const SMALL = { ...USUAL.recipe, width: 9, height: 7, loops: 0.1, seed: "14", hasFarDoors: false };

export const openFirst = async () => showInPassing(await generated(SMALL, null));

export const EXAMPLES: Record<string, () => Promise<void>> = {
  "A small maze": () => make(SMALL, null),
  "A photograph": () => {
    const bytes = Uint8Array.from(atob(photograph.split(",")[1] ?? ""), (it) => it.charCodeAt(0));
    return readFile("round.jpg", new Blob([bytes]));
  },
  "A corn field": () =>
    make({ ...USUAL.recipe, width: 27, height: 21, seed: "7" }, new Blob([USUAL.drawn])),
  "The contest’s sample": () => readFile("contest.in", new Blob([contest])),
};
