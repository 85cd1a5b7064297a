// Which marks and settings a question can use. The others are kept aside until it can.

import { grammar } from "../engine";
import type { Cell, Flag, Question, Reading } from "../engine/types";
import { isForReading, named, read, same, takes, write } from "../question";

export const ENDS = ["from", "to"];
export const ON_EDGES = ["wall", "use"];
const MARKS = [...ENDS, ...ON_EDGES, "block", "via", "optional", "clue", "stone"];
const FOR_GRIDS = ["moves", "wrap", "up-to-symmetry"];

/** The verbs that take each setting. */
export const SETTINGS: Record<string, string[]> = {
  by: ["count", "estimate"],
  mod: ["count", "estimate", "table"],
  n: ["table"],
  "up-to-symmetry": ["count", "estimate", "table", "list", "rank", "sample", "census"],
};

export function isMark({ name }: Flag): boolean {
  return MARKS.includes(name);
}

export function isOn({ at }: Flag, cells: Cell[]): boolean {
  return at?.length === cells.length && at.every((own) => cells.some((cell) => same(own, cell)));
}

/** The flags, with the cells that each mark names on this board, or `null` where it has no place. */
export function placed({ family, board, input }: Question, flags: Flag[]): Flag[] {
  const shape = flags.filter(isForReading);
  const moves = flags.filter(({ name }) => ["moves", "wrap"].includes(name) && takes(family, name));
  const marks = flags.filter(isMark);
  const probes = marks.map(({ name, value }) => ({
    name: ON_EDGES.includes(name) ? "wall" : "block",
    value,
  }));
  const probe = { verb: "count", family, board, input, flags: [...shape, ...moves, ...probes] };
  const found = read(write(probe))?.flags ?? [];
  const places = new Map(found.map(({ value, at }) => [value, at]));
  return flags.map((flag) =>
    isMark(flag) ? { ...flag, at: places.get(flag.value) ?? null } : flag,
  );
}

function suits(
  { name, value, text = "" }: Flag,
  { verb, family }: Question,
  board?: Reading,
): boolean {
  if (name === "stone" || SETTINGS[name]?.includes(verb) === false) return false;
  if (FOR_GRIDS.includes(name) && board?.isGraph) return false;
  if (name !== "clue") return takes(family, name) && takes(family, `${name} ${value}`);
  const isWhole = board?.sketch?.shown.includes(null) === false;
  const isClue = family === "numberlink" || /^\d+$/.test(text);
  return isWhole && isClue && (grammar.families[family]?.hasClues ?? false);
}

/** Marks that are counted from opposite ends can meet on a small board. */
class Marked {
  private readonly onCells = new Map<string, Set<string>>();
  private readonly onEdges = new Map<string, string>();

  admits({ name, at }: Flag): boolean {
    const cells = (at ?? []).map(named);
    const clashes = (other: string): boolean =>
      (name === "block") !== (other === "block") || (name === "clue" && other === "clue");
    if (cells.some((cell) => [...(this.onCells.get(cell) ?? [])].some(clashes))) return false;
    const edge = cells.toSorted().join(":");
    if (ON_EDGES.includes(name) && (this.onEdges.get(edge) ?? name) !== name) return false;
    this.onEdges.set(edge, name);
    for (const cell of cells)
      this.onCells.set(cell, (this.onCells.get(cell) ?? new Set()).add(name));
    return true;
  }
}

function mapOf([rows, cols]: number[], clues: Flag[]): string {
  const texts = new Map(clues.map(({ at, text }) => [at?.join(), text]));
  const row = (row: number): string[] =>
    Array.from({ length: cols ?? 0 }, (_, col) => texts.get(named([row, col])) ?? ".");
  // As JSON, since a narrow map's first row could be taken for its size.
  const lines = Array.from({ length: rows ?? 0 }, (_, at) => JSON.stringify(row(at)));
  return `[${lines.join(",\n ")}]`;
}

/** Moves to `kept` what the question cannot use, and back what it can. */
export function settled(question: Question): Question {
  const isNew = (flag: Flag): boolean =>
    (isMark(flag) && !ENDS.includes(flag.name)) ||
    !question.flags.some(({ name }) => name === flag.name);
  const board = read(
    write({ ...question, verb: "count", flags: question.flags.filter(isForReading) }),
  );
  const all = placed(question, [...question.flags, ...(question.kept ?? []).filter(isNew)]);
  const marked = new Marked();
  board?.sketch?.marks.forEach((mark) => marked.admits(mark));
  // Of several boards, none is the one to place a mark on.
  const hasPlace = ({ at }: Flag): boolean => at !== null || (board?.boards ?? 0) > 1;
  const used = new Set(
    all.filter((flag) => suits(flag, question, board) && hasPlace(flag) && marked.admits(flag)),
  );
  const clues = [...used].filter(({ name }) => name === "clue");
  const flags = [...used].filter(({ name }) => name !== "clue");
  // A clue has no flag, so it stays kept, and the board becomes a map.
  const kept = all.filter((flag) => !used.has(flag) || flag.name === "clue");
  if (clues.length === 0 || question.board === "-") return { ...question, flags, kept };
  const input = mapOf(board?.sketch?.sides.map(Number) ?? [], clues);
  return { ...question, board: "-", input, flags, kept };
}
