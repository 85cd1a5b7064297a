// Edits of a board, each as a change of its flags.

import type { Cell, Flag, Question, Reading } from "../../engine/types";
import { takes } from "../../parts/controls";
import { ask, flagOf, named, read, same, set, write } from "../../question";

const ENDS = ["from", "to"];

/** A map as a size and flags, which can be edited. Clues have no flags, so their map stays. */
export function editable(question: Reading): Question {
  const { sketch } = question;
  if (!sketch || sketch.clues.length > 0 || question.board === sketch.sides.join("x"))
    return question;
  const marks = sketch.marks.filter(({ name }) => !ENDS.includes(name) || !flagOf(question, name));
  const flags = [...marks, ...question.flags];
  return set(
    { ...question, board: sketch.sides.join("x"), input: null, flags },
    { legend: "", format: "", header: "" },
  );
}

export function isOn({ at }: Flag, cells: Cell[]): boolean {
  return at?.length === cells.length && at.every((own) => cells.some((cell) => same(own, cell)));
}

/** A corner has a name, and so stays a corner when the board is resized. */
function nameOf(cell: Cell, last: Cell): string {
  const side = (axis: 0 | 1, near: string, far: string): string | false =>
    cell[axis] === 0 ? near : cell[axis] === last[axis] && far;
  const [row, col] = [side(0, "top", "bottom"), side(1, "left", "right")];
  return row && col ? `${row}-${col}` : named(cell);
}

/** Sets or clears a mark on a cell or an edge. It replaces the marks that it would contradict. */
export function marked(
  question: Question,
  name: string,
  cells: Cell[],
  isSet: boolean,
  last: Cell,
): Question {
  const isEnd = ENDS.includes(name);
  const isReplaced = (flag: Flag): boolean => {
    if (!isSet) return flag.name === name && isOn(flag, cells);
    const touches = flag.at?.some((own) => cells.some((cell) => same(own, cell))) ?? false;
    if (name === "block" || flag.name === "block") return touches;
    return isOn(flag, cells) || (isEnd && flag.name === name);
  };
  const value = cells.map((cell) => (isEnd ? nameOf(cell, last) : named(cell))).join(":");
  const flags = question.flags.filter((flag) => !isReplaced(flag));
  return {
    ...question,
    flags: isSet ? [...flags, { name, value, at: cells, isConstraint: true }] : flags,
  };
}

export function unmarked(question: Reading): Question {
  const own = editable(question);
  return { ...own, flags: own.flags.filter((flag) => flag.at === undefined) };
}

/** After an edit, a list is another one, and begins again. */
export function restarted(question: Question): Question {
  return set(question, { skip: "" });
}

/** Another board, without the marks that fall off it, and with a verb that suits it. */
export function onBoard(question: Question, board: string, input: string | null): Question {
  const moved = restarted({ ...question, board, input });
  const reading = read(write(moved));
  if (!reading) return moved;
  const kept = { ...reading, flags: reading.flags.filter((flag) => flag.at !== null) };
  const varying = reading.sketch?.varying ?? 0;
  const isForStrips = ["formula", "table"].includes(question.verb);
  if (reading.boards === 0) return kept;
  if (varying === 0)
    return isForStrips || (reading.sketch?.shown.includes(null) && question.verb !== "count")
      ? ask(kept, "count")
      : kept;
  if (varying === 2) return question.verb === "table" ? kept : ask(kept, "table");
  return isForStrips ? kept : ask(kept, "formula");
}

/** Another family, without what means nothing for it. */
export function inFamily(question: Reading, family: string): Question {
  const hadClues = (question.sketch?.clues.length ?? 0) > 0;
  const bare =
    hadClues && question.sketch
      ? { ...question, sketch: { ...question.sketch, clues: [] } }
      : question;
  const own = editable(bare);
  const flags = own.flags.filter(
    ({ name, value }) => takes(family, name) && takes(family, `${name} ${value}`),
  );
  return restarted({ ...own, family, flags });
}
