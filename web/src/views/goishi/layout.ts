// A board of stones as a question, with its link as the board.

import type { Cell, Question, Reading } from "../../engine/types";
import { named, read, set, write } from "../../question";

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

/** The same rules for other stones. */
export function withStones(
  question: Reading,
  [rows, cols]: [number, number],
  cells: Cell[],
): Question {
  const laid = new Set(cells.filter(([row, col]) => row < rows && col < cols).map(named));
  const row = (row: number): string =>
    Array.from({ length: cols }, (_, col) => (laid.has(named([row, col])) ? "o" : ".")).join("");
  const input = Array.from({ length: rows }, (_, at) => row(at)).join("\n");
  const own = tidied(question);
  const flags = own.flags.filter(
    ({ at }) => at === undefined || at?.every((cell) => laid.has(named(cell))),
  );
  return tidied({
    ...own,
    board: "-",
    input,
    flags: flags.map((flag) => (flag.at ? { ...flag, value: flag.at.join() } : flag)),
  });
}
