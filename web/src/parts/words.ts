// The engine's messages in the page's words, and ranges as people type them.

import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** Where the user has typed the flags, messages may name them. */
export const SpeaksOfFlags = createContext(false);

/** What the page calls each flag. */
export const LABELS: Record<string, string> = {
  from: "Start",
  to: "End",
  block: "Block",
  wall: "Wall",
  via: "Visit",
  use: "Use edge",
  optional: "Optional",
  cells: "Cells",
  steps: "Steps",
  parts: "Pieces",
  size: "Cells of a piece",
  moves: "Moves",
  wrap: "Wrap",
  passing: "Passing",
  equal: "Equal pieces",
  perfect: "Cover every cell",
  fill: "Fill every cell",
  directed: "Count each direction",
  "allow-reversal": "Allow reversal",
  "up-to-symmetry": "Up to symmetry",
  by: "Count by",
  mod: "Modulo",
  n: "Values of n",
  skip: "Go to number",
  stones: "Stones",
  grade: "Grade",
  legend: "Legend",
  format: "Format",
  header: "First line",
};

export const FIRST_LINES = { yes: "headings or a title", no: "an edge" };

const PHRASES: [RegExp, string | ((all: string, ...parts: string[]) => string)][] = [
  [/^standard input: /, ""],
  [/^invalid value '[^]*?' for '--[^']*': /, ""],
  [/^(.*)cannot read [^]*/, "$1there is no such board; give a size such as 9x9, or paste one"],
  [
    /(add |choose )?--header (yes|no)/g,
    (_, __, is) => `set First line to “${is === "yes" ? FIRST_LINES.yes : FIRST_LINES.no}”`,
  ],
  [/(add|choose) --format ([\w-]+)/g, "set Format to “$2”"],
  [/leave out --format [\w-]+/g, "set Format to “find out”"],
  [/--format ([a-z][\w-]+)/g, "“$1”"],
  [/add --legend /g, "set Legend to "],
  [/(as in |perhaps |or )--legend /g, "$1the Legend "],
  [/ ?\(--steps\)| in a browser; use the command(?=, or)/g, ""],
  [/, or ask about a smaller board/g, "; ask about a smaller board"],
  [/leave --mod out/g, "leave it empty"],
  [/--seed \d+ gives these again/g, "the link gives these again"],
  [/\b(whole|the|a|this) file\b/g, "$1 text"],
  [/'[^']*'|(?<![\w-])--([a-z][a-z-]*)/g, (all, name) => (name && LABELS[name]) || all],
];

export function inPlainWords(message: string): string {
  // What the user wrote, in quotes, stays as it is.
  return PHRASES.reduce(
    (text, [pattern, words]) =>
      typeof words === "string" ? text.replace(pattern, words) : text.replace(pattern, words),
    message,
  );
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$|\n/.test(text) ? "" : ".");
}

/** Gives a function that makes a sentence of a message, in the words that suit the view. */
export function useWords(): (message: string) => string {
  return useContext(SpeaksOfFlags) ? (text) => text : (text) => sentence(inPlainWords(text));
}

const RANGES: [RegExp, string][] = [
  [/^(?:(?:at least|from|>=|≥) ?(\S+)|(\S+) (?:or more|and up|or above|on)|(\S+)\+)$/, "$1$2$3.."],
  [/^(?:(?:at most|up to|<=|≤) ?(\S+)|(\S+) or (?:fewer|less))$/, "..$1$2"],
  [/^(?:from |between )?(\S+?)(?: to | and | ?[-–] ?)(\S+)$/, "$1..$2"],
];

/** The flag's value for `4 or more`, `up to 9`, `4 to 9` and the like. */
export function rangeOf(typed: string): string {
  const text = typed.toLowerCase().replace(/\s+/g, " ");
  const found = RANGES.find(([pattern]) => pattern.test(text));
  return found ? text.replace(...found) : typed;
}

export function rangeInWords(range: string): string {
  const [min, max] = range.split("..");
  if (max === undefined) return range;
  return min && max ? `${min} to ${max}` : min ? `${min} or more` : `up to ${max}`;
}

export function counted(number: number | string, noun: string): string {
  return `${number} ${noun}${String(number) === "1" ? "" : "s"}`;
}
