// Games in the browser's storage. docs/web.md has the format, which every later release must read.

import { atOnce, grammar } from "../engine";
import type { Cell, Game, Question, Reading } from "../engine/types";
import { ask, same, write } from "../question";
import { get, getObject, put } from "./storage";

const GAME = "gridcount.v1.game ";
const LAST = "gridcount.v1.last";

export interface Saved {
  picks: Cell[];
  solved: boolean;
}

/** What a game is saved under: its link, and the rules that the link does not hold. */
export function nameOf({ flags, stones }: Reading): string {
  const rules = flags.filter(({ name }) => grammar.flags[name]?.isConstraint && name !== "block");
  return [
    stones?.link,
    ...rules.map(({ name, value, at }) => `--${name} ${at ?? value ?? ""}`.trim()).sort(),
  ].join(" ");
}

/** The picks may be any values, and are for the engine to check. */
export function savedGame(name: string): Saved {
  const { picks, solved } = getObject(GAME + name);
  return { picks: Array.isArray(picks) ? (picks as Cell[]) : [], solved: solved === true };
}

/** `undefined` if a pick is not legal. */
export function gameAfter(question: Question, cells: Cell[]): Game | undefined {
  return atOnce({ op: "game", line: write(ask(question, "count")), cells }).value;
}

export function savedPicks(question: Reading): Cell[] {
  const { picks } = savedGame(nameOf(question));
  return picks.length > 0 && gameAfter(question, picks) ? picks : [];
}

/** Where a board of stones stands: at these picks, at those of its line, or as it was saved. */
export function picksAt(question: Reading, given?: Cell[]): Cell[] | undefined {
  if (!question.stones) return undefined;
  const picks = given ?? question.picks;
  return picks && gameAfter(question, picks) ? picks : savedPicks(question);
}

/** Whether the saved game has a pick that these lack, as after play in another tab. */
export function isBehind(question: Reading, picks: Cell[]): boolean {
  return savedPicks(question).some((cell, turn) => !same(cell, picks[turn]));
}

export function saveGame(question: Reading, picks: Cell[]): void {
  const name = nameOf(question);
  const solved =
    savedGame(name).solved || (picks.length > 0 && gameAfter(question, picks)?.left === 0);
  put(GAME + name, JSON.stringify({ picks, solved }));
  put(LAST, write(ask(question, "count")));
}

export function lastGame(): string | null {
  return get(LAST);
}
