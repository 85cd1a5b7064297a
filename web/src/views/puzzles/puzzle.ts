// A pencil puzzle as the page holds it: its cells, and the command line that it stands for.

import { atOnce } from "../../engine";
import type { Cell, Pencil, Question } from "../../engine/types";
import { ask, named, write } from "../../question";

export interface Genre {
  title: string;
  rules: string;
  /** The clues that a press puts on a cell, one after another. A label or a number is typed. */
  clues?: string[];
}

export const GENRES: Record<string, Genre> = {
  slitherlink: {
    title: "Slitherlink",
    rules: "Join dots into one loop. A digit says how many sides of its square the loop takes.",
    clues: ["0", "1", "2", "3", "4"],
  },
  masyu: {
    title: "Masyu",
    rules:
      "Draw one loop through every pearl. It goes straight through a white one, and turns just before or after. It turns at a black one, and goes straight just before and after.",
    clues: ["w", "b"],
  },
  "simple-loop": {
    title: "Simple Loop",
    rules: "Draw one loop that passes once through every white cell.",
    clues: ["#"],
  },
  numberlink: {
    title: "Numberlink",
    rules: "Join each two equal labels by a path. No two paths share a cell.",
  },
  zip: {
    title: "Zip",
    rules:
      "Draw one path through every cell, from 1 to the last number, and through the others in order.",
  },
  numbrix: {
    title: "Numbrix",
    rules: "Number all cells from 1, so that each number shares a side with the next.",
  },
  hidato: {
    title: "Hidato",
    rules: "Number all cells from 1, so that each number shares a side or a corner with the next.",
  },
};

export const FIRST = "hint slitherlink 'https://puzz.link/p?slither/4/4/dgdh2c71'";
/** A page would stall on drawing more. */
export const LONGEST_SIDE = 70;

export function isLoop(family: string): boolean {
  return GENRES[family]?.clues !== undefined;
}

export function hasNumbers(family: string): boolean {
  return family === "numbrix" || family === "hidato";
}

export function pencilOf(question: Question): Pencil | undefined {
  return atOnce({ op: "pencil", line: write(ask(question, "count")) }).value ?? undefined;
}

/** As a map, or with walls as a drawing. */
function textOf({ cells, walls }: Pencil): string {
  if (walls.length === 0) {
    // A size line keeps a first row of two numbers from being taken for one.
    const rows = cells.map((row) => row.map((clue) => clue || "."));
    return rows[0]?.length === 2
      ? JSON.stringify(rows)
      : rows.map((row) => row.join(" ")).join("\n");
  }
  const width = Math.max(...cells.flat().map((clue) => clue.length)) + 2;
  const walled = new Set(walls.map((wall) => wall.map(named).join(":")));
  const has = (a: Cell, b: Cell): boolean => walled.has(`${named(a)}:${named(b)}`);
  const rule = (row: number): string =>
    (cells[0] ?? [])
      .map((_, col) => (row % cells.length === 0 || has([row - 1, col], [row, col]) ? "-" : " "))
      .map((mark) => `+${mark.repeat(width)}`)
      .join("") + "+";
  const line = (own: string[], row: number): string =>
    own
      .map(
        (clue, col) =>
          (col === 0 || has([row, col - 1], [row, col]) ? "|" : " ") + ` ${clue}`.padEnd(width),
      )
      .join("") + "|";
  return [...cells.flatMap((own, row) => [rule(row), line(own, row)]), rule(0)].join("\n");
}

/** By its link where it has one, as that is short. */
export function questionFor(verb: string, family: string, pencil: Pencil): Question {
  const flags = pencil.fills && family === "numberlink" ? [{ name: "fill" }] : [];
  const written = { verb, family, board: "-", flags, input: textOf(pencil) };
  const link = isLoop(family) ? pencilOf(written)?.link : undefined;
  return link ? { ...written, board: link, input: null } : written;
}

export function withClue(pencil: Pencil, [row, col]: Cell, clue: string): Pencil {
  const changed = (own: string[]): string[] => own.map((old, at) => (at === col ? clue : old));
  return { ...pencil, cells: pencil.cells.map((own, at) => (at === row ? changed(own) : own)) };
}

/** It keeps the clues that still have a cell. */
export function resized(pencil: Pencil, rows: number, cols: number): Pencil {
  const line = (_: unknown, row: number): string[] =>
    Array.from({ length: cols }, (_, col) => pencil.cells[row]?.[col] ?? "");
  const walls = pencil.walls.filter(([, [row, col]]) => row < rows && col < cols);
  return { ...pencil, cells: Array.from({ length: rows }, line), walls };
}

export function blank(rows: number, cols: number): Pencil {
  return resized({ cells: [], walls: [], fills: false, link: null }, rows, cols);
}
