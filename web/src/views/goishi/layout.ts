// A board of stones as a question, with its link as the board.

import { ENDS } from "../../document/aside";
import type { Cell, Flag, Question, Reading } from "../../engine/types";
import { ask, named, read, set, write } from "../../question";

/** The link takes the place of a map and of blocks. A given first or last stone becomes a flag. */
export function tidied(question: Question): Question {
  const reading = read(write(question));
  if (!reading?.stones) return question;
  const ends = reading.sketch?.marks.filter(({ name }) => name !== "block") ?? [];
  const flags = [
    ...ends.filter((end) => !reading.flags.some(({ name }) => name === end.name)),
    ...reading.flags,
  ];
  return set(
    { ...reading, board: reading.stones.link, input: null, flags },
    { block: "", legend: "", format: "", header: "" },
  );
}

/** Those that the board is too small for. */
export function stonesAside({ kept = [] }: Question): Cell[] {
  const stones = kept.filter(({ name }) => name === "stone");
  return stones.map(({ value = "" }) => value.split(",").map(Number) as Cell);
}

/** The same rules for other stones. Those that lie off the board are kept aside. */
export function withStones(
  question: Reading,
  [rows, cols]: [number, number],
  cells: Cell[],
): Question {
  const laid = new Set(cells.map(named));
  const row = (row: number): string =>
    Array.from({ length: cols }, (_, col) => (laid.has(named([row, col])) ? "o" : ".")).join("");
  const input = Array.from({ length: rows }, (_, at) => row(at)).join("\n");
  // A first or last stone stays where it is, as the stones do, and goes when its stone does.
  const own = tidied(question).flags.map((flag) =>
    flag.at ? { ...flag, value: flag.at.join() } : flag,
  );
  const hasStone = ({ name, value = "" }: Flag): boolean => !ENDS.includes(name) || laid.has(value);
  const others = (question.kept ?? []).filter(({ name }) => name !== "stone");
  const off = cells.filter(([row, col]) => row >= rows || col >= cols);
  const bare = { verb: "solve", family: "goishi", board: "-", input, flags: [] };
  return {
    ...ask({ ...bare, flags: own.filter(hasStone) }, "solve"),
    board: tidied(bare).board,
    input: null,
    kept: [
      ...others.filter(hasStone),
      ...off.map((cell) => ({ name: "stone", value: named(cell) })),
    ],
  };
}
