// What the page asks of the engine, and what comes back. `src/command/page` is the other side.

/** A row and a column. Along a side that is too long to show, negatives count from the far end. */
export type Cell = [row: number, col: number];

export interface Flag {
  name: string;
  value?: string;
  /** The cells that it names, or `null` if the board has no such cell or edge. */
  at?: Cell[] | null;
  /** A clue is kept as a flag, with this on its cell. */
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
  /** How many sides vary with N. */
  varying: number;
  /** What a map says, as the flags that would say it. */
  marks: Flag[];
  clues: { at: Cell; text: string }[];
}

export interface Stones {
  sides: [number, number];
  cells: Cell[];
  link: string;
}

export interface Reading extends Question {
  /** How many boards could be read. */
  boards: number;
  isGraph: boolean;
  sketch: Sketch | null;
  stones: Stones | null;
  skip?: string;
  limit?: string | null;
  picks?: Cell[] | null;
}

export interface Grammar {
  families: Record<string, { refuses: string[]; hasClues: boolean }>;
  flags: Record<
    string,
    { help: string | null; isSwitch: boolean; isConstraint: boolean; choices: string[] }
  >;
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

export interface Pattern {
  beginning: string;
  index: string | null;
  /** The dots that it lacks, or below 0, that it has too many. */
  lacking: number;
  fault: string | null;
}

export type Request =
  | { op: "grammar" }
  | { op: "read" | "run" | "why"; line: string }
  | { op: "drawings"; line: string; skip: string; limit: number }
  | { op: "random"; below: string }
  | { op: "strokes" | "pattern" | "game"; line: string; cells: Cell[] };

export interface Replies {
  grammar: Grammar;
  read: Reading;
  run: null;
  why: string;
  drawings: Drawings;
  random: string;
  strokes: null;
  pattern: Pattern;
  game: Game;
}

/** The command's exit statuses. */
export const NO_SOLUTION = 1;
export const BAD_INPUT = 2;
export const TOO_LARGE = 3;
export const INTERRUPTED = 130;
/** The page's own: a search has not ended within its time. */
export const OUT_OF_TIME = -1;

export interface Fault {
  status: number;
  message: string;
}

export interface SavedFile {
  name: string;
  text: string;
}

export type Event =
  | { out: string }
  | { note: string }
  | { file: SavedFile }
  | { progress: number }
  | { deadline: number }
  | { done: unknown }
  | { fault: Fault };
