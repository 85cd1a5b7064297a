// What the page asks of the engine, and what comes back. `src/cli/page` is the other side.

/** A row and a column. Along a side that is too long to show, negatives count from the far end. */
export type Cell = [row: number, col: number];

export interface Flag {
  name: string;
  value?: string;
  /** The cells that it names, or `null` if the board has no such cell or edge. */
  at?: Cell[] | null;
  /** What a clue puts on its cell, which is its value. */
  text?: string;
}

/** A command line in parts. */
export interface Question {
  verb: string;
  family: string;
  board: string;
  flags: Flag[];
  /** Its standard input. */
  input: string | null;
  /** These go with it through every edit. See `Draft`. */
  kept?: Flag[];
  isAnchored?: boolean;
  played?: Cell[];
}

/** A board without what the flags add to it. */
export interface Sketch {
  sides: [string, string];
  /** The sides that are short enough to show whole. */
  shown: [number | null, number | null];
  /** What a map says, as the flags that would say it. */
  marks: Flag[];
  clues: { at: Cell; text: string }[];
}

export interface Stones {
  sides: [number, number];
  cells: Cell[];
  link: string;
}

/** A pencil puzzle. Each cell is its clue as a map has it, or "". A Slitherlink's are its squares. */
export interface Pencil {
  cells: string[][];
  walls: [Cell, Cell][];
  fills: boolean;
  link: string | null;
}

export interface Reading extends Question {
  /** How many boards could be read. */
  boards: number;
  isGraph: boolean;
  /** The columns or attributes of a graph's file. */
  attributes: string[];
  sketch: Sketch | null;
  /** Those of a board that is given as a size. A box has three. */
  sides: string[] | null;
  /** 1 for a strip, 2 for any other board that varies with N, and else 0. */
  varying: number;
  stones: Stones | null;
  skip?: string;
  limit?: string | null;
  picks?: Cell[] | null;
}

/** In pixels. A vertex is a badge, of which `half` is half the width. */
export interface Graph {
  size: [number, number];
  vertices: { name: string; shown: string; at: [number, number]; half: number }[];
  /** An arc has its arrowhead as path data. */
  edges: { ends: [number, number]; arrow: string | null }[];
}

export interface Grammar {
  families: Record<
    string,
    { refuses: string[]; measures: string[]; hasClues: boolean; about: string }
  >;
  flags: Record<
    string,
    { help: string | null; isSwitch: boolean; isConstraint: boolean; choices: string[] }
  >;
  measures: string[];
  rungs: string[];
}

export interface Game {
  legal: Cell[];
  heading: "up" | "left" | "right" | "down" | null;
  flyOvers: boolean[];
  left: number;
}

export interface Drawings {
  each: { index: string; caption: string; svg: string }[];
  sheet: string;
}

export interface Shapes {
  outlines: Cell[][];
  /** Whether these are only the first few. */
  isEndless: boolean;
}

export interface Pattern {
  beginning: string;
  index: string | null;
  /** The dots that it lacks, or below 0, that it has too many. */
  lacking: number;
  fault: Fault | null;
}

export type Request =
  | { op: "grammar" }
  | { op: "read" | "run" | "why" | "graph" | "board" | "entries" | "pencil"; line: string }
  | { op: "won"; line: string; moves: string }
  | { op: "cell"; line: string; value: string }
  | { op: "catalogue"; text: string }
  | { op: "search"; words: string }
  | { op: "drawings"; line: string; skip: string; limit: number }
  | { op: "check"; flag: string; value: string }
  | { op: "locate"; typed: string; text: string; at: number }
  | { op: "shapes"; tile: string; turns?: string }
  | { op: "random"; below: string }
  | { op: "strokes" | "pattern" | "game"; line: string; cells: Cell[] };

export interface Replies {
  grammar: Grammar;
  read: Reading;
  run: null;
  why: string;
  graph: Graph | null;
  board: string | null;
  cell: null;
  catalogue: boolean;
  /** Each is an `Entry` as JSON. */
  search: string[];
  entries: string[];
  check: null;
  locate: number | null;
  shapes: Shapes;
  drawings: Drawings;
  random: string;
  strokes: null;
  pattern: Pattern;
  game: Game;
  pencil: Pencil | null;
  won: boolean;
}

/** A message is texts and flags, each of which is its name and perhaps its value. */
export type Words = (string | [flag: string, value?: string])[];

export interface Fault {
  /** `OutOfTime` is the page's own: a search has not ended within its time. */
  kind:
    "BadInput" | "NoSolution" | "Rejected" | "OverBudget" | "OverLimit" | "Cancelled" | "OutOfTime";
  /** From the outside in. A caret is under the character `at` of a `text`. */
  places: { words: Words; flag?: string; file?: string; text?: string; at?: number }[];
  problem: Words;
  advice: Words | null;
}

export function faultOf(kind: Fault["kind"], problem = ""): Fault {
  return { kind, places: [], problem: [problem], advice: null };
}

/** What `formula --json` prints. */
export interface Formula {
  recurrence: string[];
  valid_from: number;
  first_n: number;
  initial: string[];
  generating_function: string;
  closed_form: string | null;
  closed_form_from: number | null;
  growth: number;
  proof: string;
  claim?: Verdict;
}

export type Verdict =
  | { holds: true; from: number }
  | { holds: false; fails_at: number; value: string; claimed: string };

export interface Term {
  n: number;
  count: string;
}

/** What `oeis --json` prints. */
export interface Entry {
  id: string;
  about: string;
  command: string;
  terms: Term[];
  claims: { board: string | null; command: string; verdict: string }[];
  differs: { n: number; published: string; second: string }[];
  further: { terms: Term[]; command: string } | null;
}

export interface SavedFile {
  name: string;
  text: string;
}

export type Event =
  | { out: string }
  | { note: Words }
  | { file: SavedFile }
  | { progress: number }
  | { deadline: number }
  | { done: unknown }
  | { fault: Fault };
