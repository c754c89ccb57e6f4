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
}

/** One maze of a file. */
export interface Origin {
  /** New for each reading, so that the worker can keep the last picture that it read. */
  id: string;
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
  changes: unknown[];
}

export interface Output {
  kind: "svg" | "png" | "pdf" | "gif" | "txt";
  routes: Walk[];
  onPicture: boolean;
  paper: "a4" | "letter";
}

export type Menu = [name: string, summary: string][];
