// Changes a question, and writes it as a command line. Reading one is the engine's job.

import { atOnce, grammar } from "./engine";
import type { Cell, Flag, Question, Reading } from "./engine/types";

const FOR_READING = ["legend", "format", "header", "arcs", "undirected"];
/** Flags that say how the board is read, and how to work. Every verb on a board takes them. */
const SHARED = [...FOR_READING, "memory", "threads", "engine", "quiet"];
/** A verb's own flags that are kept aside under another. */
export const REMEMBERED = ["by", "mod", "n", "of", "claim", "p"];
const EXPRESSIONS = ["rule", "by", "of"];
/** Every edit reads a few lines several times. */
const MOST_READINGS = 32;

const readings = new Map<string, Reading | undefined>();

/** A value for each flag, or several: `true` for a switch, and `false` or "" to leave it out. */
export type Settings = Record<string, string | string[] | boolean>;

function quoted(word: string): string {
  return /^[\w@%+=:,./^×-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function wordsOf({ name, value, text }: Flag): string[] {
  if (value === undefined) return [`--${name}`];
  return [`--${name}`, text === undefined ? value : `${value}=${text}`];
}

export function write({ verb, family, board, flags, input }: Question): string {
  const line = [verb, family, board, ...flags.flatMap(wordsOf)].map(quoted).join(" ");
  if (input === null) return line;
  const text = input.replaceAll("\r\n", "\n").replace(/\n?$/, "\n");
  let last = "EOF";
  while (text.split("\n").some((own) => own.trimEnd() === last)) last += "_";
  return `${line} <<'${last}'\n${text}${last}`;
}

export function read(line: string): Reading | undefined {
  if (readings.size >= MOST_READINGS) readings.clear();
  if (!readings.has(line)) readings.set(line, atOnce({ op: "read", line }).value);
  return readings.get(line);
}

export function takes(family: string, flag: string): boolean {
  return !grammar.families[family]?.refuses.includes(flag);
}

export function isForReading({ name }: Flag): boolean {
  return FOR_READING.includes(name);
}

/** By the word alone, so that clues stay on the board while their rule is half typed. */
export function namesClue({ name, value = "" }: Flag): boolean {
  return EXPRESSIONS.includes(name) && /\bclue\b/.test(value.normalize("NFKC"));
}

/** A count of its board alone, read as the question reads it. */
export function bare(question: Question): Question {
  const { family, flags } = question;
  // Such a rule makes clues of a map's digits.
  const hasClues = takes(family, "rule") && flags.some(namesClue);
  const rules = hasClues ? [{ name: "rule", value: "clue" }] : [];
  const layers = flags.filter(({ name }) => name === "layers" && takes(family, name));
  return {
    ...question,
    verb: "count",
    flags: [...flags.filter(isForReading), ...layers, ...rules],
  };
}

export function valuesOf({ flags }: Question, name: string): string[] {
  return flags.filter((flag) => flag.name === name).map(({ value = "" }) => value);
}

export function flagOf(question: Question, name: string): Flag | undefined {
  return question.flags.find((flag) => flag.name === name);
}

export function set<Q extends Question>(question: Q, settings: Settings): Q {
  const isOther = (flag: Flag): boolean => !(flag.name in settings);
  const added = Object.entries(settings).flatMap(([name, values]) =>
    [values]
      .flat()
      .filter(Boolean)
      .map((value) => (typeof value === "string" ? { name, value } : { name })),
  );
  const flags = [...question.flags.filter(isOther), ...added];
  return { ...question, flags, kept: question.kept?.filter(isOther) };
}

export function isShared({ name }: Flag): boolean {
  if (REMEMBERED.includes(name)) return false;
  return grammar.flags[name]?.isConstraint === true || SHARED.includes(name);
}

/** The same board and constraints under another verb, with that verb's own flags. */
export function ask(question: Question, verb: string, settings: Settings = {}): Question {
  const input = question.board === "-" || flagOf(question, "weights") ? question.input : null;
  const own = question.flags.filter(({ name }) => REMEMBERED.includes(name));
  const [flags, kept] = [question.flags.filter(isShared), [...(question.kept ?? []), ...own]];
  return set({ ...question, verb, input, flags, kept }, settings);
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
