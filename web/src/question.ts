// Changes a question, and writes it as a command line. Reading one is the engine's job.

import { atOnce } from "./engine";
import type { Cell, Flag, Question, Reading } from "./engine/types";

/** Flags that say how the board is read, and how to work. Every verb on a board takes them. */
const SHARED = ["legend", "format", "header", "memory", "threads", "engine", "quiet"];

/** A value for each flag: `true` for a switch, and `false` or "" to leave it out. */
export type Settings = Record<string, string | boolean>;

function quoted(word: string): string {
  return /^[\w@%+=:,./^×-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function write({ verb, family, board, flags, input }: Question): string {
  const given = flags.flatMap(({ name, value }) =>
    value === undefined ? [`--${name}`] : [`--${name}`, value],
  );
  const line = [verb, family, board, ...given].map(quoted).join(" ");
  if (input === null) return line;
  const text = input.replaceAll("\r\n", "\n").replace(/\n?$/, "\n");
  let last = "EOF";
  while (text.split("\n").includes(last)) last += "_";
  return `${line} <<'${last}'\n${text}${last}`;
}

export function read(line: string): Reading | undefined {
  return atOnce({ op: "read", line }).value;
}

export function flagOf(question: Question, name: string): Flag | undefined {
  return question.flags.find((flag) => flag.name === name);
}

export function set<Q extends Question>(question: Q, settings: Settings): Q {
  const kept = question.flags.filter((flag) => !(flag.name in settings));
  const added = Object.entries(settings)
    .filter(([, value]) => value)
    .map(([name, value]) => (typeof value === "string" ? { name, value } : { name }));
  return { ...question, flags: [...kept, ...added] };
}

function isShared(flag: Flag): boolean {
  return flag.isConstraint === true || SHARED.includes(flag.name);
}

/** The same board and constraints under another verb, with that verb's own flags. */
export function ask(question: Question, verb: string, settings: Settings = {}): Question {
  const input = question.board === "-" || flagOf(question, "weights") ? question.input : null;
  return set({ ...question, verb, input, flags: question.flags.filter(isShared) }, settings);
}

/** Whether it has no flags but constraints and these. */
export function hasOnly(question: Question, ...names: string[]): boolean {
  return question.flags.every((flag) => isShared(flag) || names.includes(flag.name));
}

export function named([row, col]: Cell): string {
  return `${row},${col}`;
}

export function same(a: Cell | undefined, b: Cell | undefined): boolean {
  return a !== undefined && a[0] === b?.[0] && a[1] === b[1];
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e6));
}
