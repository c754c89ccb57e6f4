/** What crosses between the page and its worker. All of it is plain data. */

export const WALKS = ["left", "right", "shortest", "seeker"] as const;
export type Walk = (typeof WALKS)[number];
export type Side = "north" | "east" | "south" | "west";

/** A row and a column of squares. Thin walls take squares too, between those of their cells. */
export type Square = [row: number, col: number];

export interface Outline {
  unit: "squares" | "cells" | "pixels";
  cols: number;
  rows: number;
  start: Square | null;
  exits: Square[];
  facing: Side | null;
  name: string | null;
  /** A tiled maze is all in here. It has no squares, and is not edited. */
  graph?: string;
}

export interface Maze extends Outline {
  /** Row by row: 0 for floor, 1 for wall and 2 for outside. */
  squares: Uint8Array;
}

/** What the user has said about a file. */
export interface Reading {
  format: string | null;
  wall: string;
  floor: string;
  start: Square | null;
  exit: Square | null;
  /** The settings of the rival that was picked, by the library's names. */
  chosen?: [setting: string, value: string][];
}

/** One of several close readings of a file, and the maze that it gives. */
export interface Rival {
  text: string;
  chosen: [setting: string, value: string][];
  maze: Maze;
}

/** One maze of a file. */
export interface Origin {
  /** New for each reading, so that the worker can keep the last picture that it read. */
  id: string;
  /** New each time that a file is opened, and shared by all its mazes. */
  batch: string;
  /** The level of a file of puzzles that the page made. */
  level?: string;
  name: string;
  file: Blob;
  reading: Reading;
  index: number;
}

export interface Source extends Origin {
  count: number;
  format: string;
  warnings: string[];
  /** The squares as they were read, if the file is a picture. */
  seen: Uint8Array | null;
  /** That picture as the library sees it, if the browser might see it otherwise. */
  upright?: Blob;
  /** Why this maze of the file cannot be read. A blank one stands for it. */
  damage?: string;
}

export interface Subject {
  maze: Maze;
  source: Source | null;
}

export type Edit =
  | { kind: "wall" | "erase"; squares: Square[] }
  | { kind: "start"; at: Square }
  | { kind: "exit"; index: number | null; at: Square }
  | { kind: "face"; facing: Side | null };

export interface Line {
  /** x and y in turn. */
  points: Float32Array;
  /** For each point, how many positions the walker has visited when it is there. */
  steps: Float32Array;
}

/** Where everything lies: in a picture's pixels, or else in corridors. */
export interface Chart {
  xs: Float32Array;
  ys: Float32Array;
  corridor: number;
  lines: Partial<Record<Walk, Line>>;
  /** -1 for never. There are none until the maze has its ends. */
  counts: Partial<Record<Walk, number>>;
  /** A tiled maze and its routes, which the library draws. */
  drawing?: Blob;
}

export type Colour = [red: number, green: number, blue: number];

export interface Layer {
  heading: string | null;
  legend: [Colour, string][];
  /** For each square, its place in the legend from 1, or 0. */
  tints: Uint8Array;
  /** A number for each position, or -1. */
  numbers?: Int32Array;
}

export type LayerKind = "distances" | "explorer" | "wanderer";

export interface Recipe {
  width: number;
  height: number;
  isThin: boolean;
  algorithm: string;
  loops: number;
  seed: string;
  hasFarDoors: boolean;
}

export interface Report {
  before: Record<string, number | null>;
  after: Record<string, number | null>;
  ceiling: number | null;
  changes: { action: "open" | "close"; reference: string }[];
}

export interface Puzzles {
  level: string;
  /** A tiling or an outline, by name. */
  pattern: string;
  count: number;
  seed: string;
}

export type Paper = "a4" | "letter";

export type SavedLayer =
  | { kind: "distances" }
  | { kind: "heat"; visitors: number }
  | { kind: "changes"; squares: number[] };

export interface Output {
  kind: "svg" | "png" | "pdf" | "gif";
  routes: Walk[];
  onPicture: boolean;
  paper: Paper;
  width?: number;
  /** It is drawn in place of the routes. */
  layer?: SavedLayer;
}

/** A file's bytes, and warnings of what it could not hold. */
export interface Saved {
  bytes: Uint8Array<ArrayBuffer>;
  warnings: string[];
}

export type Menu = [name: string, summary: string][];

export interface Menus {
  formats: Menu;
  algorithms: Menu;
  levels: Menu;
  outlines: string[];
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function hasEnds({ start, exits, graph }: Maze): boolean {
  return !!graph || (!!start && exits.length > 0);
}

/** Fewer visitors are sent through a large maze, where each takes longer. */
export function visitorsFor({ squares }: Maze): number {
  return Math.floor(Math.max(20, Math.min(1000, 4_000_000 / squares.length)));
}
