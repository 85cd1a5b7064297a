// Which marks and settings a question can use. The others are kept aside until it can.

import { grammar } from "../engine";
import type { Cell, Flag, Question, Reading } from "../engine/types";
import { bare, flagOf, named, namesClue, read, same, takes, write } from "../question";

export const ENDS = ["from", "to"];
export const ON_EDGES = ["wall", "use", "one-way"];
const MARKS = [...ENDS, ...ON_EDGES, "block", "via", "optional", "connect", "clue", "stone"];
const WEIGHED = ["cost", "size", "equal", "tolerance"];
const FOR_GRIDS = ["moves", "wrap", "where", "up-to-symmetry"];

/** The verbs that take each setting. */
export const SETTINGS: Record<string, string[]> = {
  by: ["count", "estimate"],
  mod: ["count", "estimate", "table"],
  n: ["table", "formula"],
  of: ["best"],
  claim: ["formula"],
  p: ["probability", "heatmap"],
  "up-to-symmetry": ["count", "estimate", "table", "list", "rank", "sample", "census"],
};

export function isMark({ name }: Flag): boolean {
  return MARKS.includes(name);
}

/** Whether its board is a map that the page has made of a puzzle's clues, and not a user's text. */
export function hasMadeMap({ family, kept = [] }: Question): boolean {
  return (grammar.families[family]?.hasClues ?? false) && kept.some(isClue);
}

export function isClue({ name }: Flag): boolean {
  return name === "clue";
}

export function isOn({ at }: Flag, cells: Cell[]): boolean {
  return at?.length === cells.length && at.every((own) => cells.some((cell) => same(own, cell)));
}

/** The flags, with the cells that each mark names on this board, or `null` where it has no place. */
export function placed(question: Question, flags: Flag[]): Flag[] {
  const { family } = question;
  const board = bare({ ...question, flags });
  const moves = flags.filter(({ name }) => ["moves", "wrap"].includes(name) && takes(family, name));
  const marks = flags.filter(isMark);
  const probes = marks.map(({ name, value }) => ({
    name: ON_EDGES.includes(name) ? "wall" : "block",
    value,
  }));
  const probe = { ...board, flags: [...board.flags, ...moves, ...probes] };
  const found = read(write(probe))?.flags ?? [];
  const places = new Map(found.map(({ value, at }) => [value, at]));
  return flags.map((flag) =>
    isMark(flag) ? { ...flag, at: places.get(flag.value) ?? null } : flag,
  );
}

/** A formula takes only a first n, and a table of all from there would never end. */
function isFirstN({ name, value = "" }: Flag): boolean {
  return name === "n" && value.endsWith("..");
}

function usesWeights({ verb, flags, kept = [] }: Question): boolean {
  const isUse = ({ name, value }: Flag): boolean =>
    name === "by"
      ? value === "weight" && SETTINGS.by?.includes(verb) === true
      : WEIGHED.includes(name);
  return verb === "best" || [...flags, ...kept].some(isUse);
}

function suits(flag: Flag, question: Question, board?: Reading): boolean {
  const { verb, family } = question;
  const { name, value = "", text = "" } = flag;
  const { measures = [], hasClues = false } = grammar.families[family] ?? {};
  if (name === "stone" || SETTINGS[name]?.includes(verb) === false) return false;
  const isBox = board?.sides?.length === 3;
  if (name === "wrap" && value === "layers")
    return takes(family, "layers") && (isBox || flagOf(question, "layers") !== undefined);
  if (name === "moves" && isBox) return false;
  if (FOR_GRIDS.includes(name) && board?.isGraph) return false;
  if (name === "weights" && board?.isGraph) return usesWeights(question);
  if (name === "up-to-renaming" && verb === "heatmap") return false;
  if (name === "n" && verb === "formula") return isFirstN(flag);
  if (name === "by")
    return grammar.measures.includes(value) ? measures.includes(value) : takes(family, "rule");
  if (name !== "clue") return takes(family, name);
  if (!hasClues) return takes(family, name) && /^\s*[-+]?\d+\s*$/.test(text);
  const isWhole = board?.sketch?.shown.includes(null) === false;
  return isWhole && (family === "numberlink" || /^\d+$/.test(text));
}

/** Marks that are counted from opposite ends can meet on a small board. */
class Marked {
  private readonly onCells = new Map<string, Set<string>>();
  private readonly onEdges = new Map<string, string>();

  constructor(private readonly isGraph: boolean) {}

  admits({ name, at }: Flag): boolean {
    const cells = (at ?? []).map(named);
    const clashes = (other: string): boolean =>
      (name === "block") !== (other === "block") || (name === "clue" && other === "clue");
    if (cells.some((cell) => [...(this.onCells.get(cell) ?? [])].some(clashes))) return false;
    // The two arcs between two vertices may have a mark each.
    const edge = (this.isGraph ? cells : cells.toSorted()).join(":");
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
  const old = (question.kept ?? []).filter(isNew);
  const given = [...question.flags, ...old];
  const stated = given.filter((flag) => namesClue(flag) && suits(flag, question));
  const board = read(write(bare({ ...question, flags: [...question.flags, ...stated] })));
  const all = placed(question, given);
  const isPuzzle = grammar.families[question.family]?.hasClues ?? false;
  const isIdle = (flag: Flag): boolean =>
    isClue(flag)
      ? !isPuzzle && stated.length === 0
      : question.verb === "table" && isFirstN(flag) && old.includes(flag);
  const marked = new Marked(board?.isGraph ?? false);
  board?.sketch?.marks.forEach((mark) => marked.admits(mark));
  // Of several boards, none is the one to place a mark on.
  const hasPlace = ({ at }: Flag): boolean => at !== null || (board?.boards ?? 0) > 1;
  const used = new Set(
    all.filter(
      (flag) =>
        suits(flag, question, board) && !isIdle(flag) && hasPlace(flag) && marked.admits(flag),
    ),
  );
  // A puzzle's clue has no flag, so it stays kept, and the board becomes a map.
  const clues = isPuzzle ? [...used].filter(isClue) : [];
  clues.forEach((clue) => used.delete(clue));
  const [flags, kept] = [[...used], all.filter((flag) => !used.has(flag))];
  if (clues.length === 0 || question.board === "-") return { ...question, flags, kept };
  const input = mapOf(board?.sketch?.sides.map(Number) ?? [], clues);
  return { ...question, board: "-", input, flags, kept };
}
