// The engine's messages in the page's words, and ranges as people type them.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Fault, Words } from "../engine/types";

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
  connect: "Connect",
  "one-way": "One way",
  connected: "Connect all",
  tolerance: "Tolerance",
  cost: "Cost",
  weights: "Weights",
  p: "Chance of each",
  exact: "As a fraction",
  limit: "How many",
  clue: "Clue",
  rule: "Rules",
  values: "Values",
  colours: "Colours",
  tile: "Tiles",
  turns: "Turns",
  "each-once": "Each tile once",
  "up-to-renaming": "Up to renaming",
  of: "Optimise",
  claim: "Claim",
  samples: "Samples",
  seed: "Seed",
  cells: "Cells",
  steps: "Steps",
  parts: "Pieces",
  size: "Cells of a piece",
  moves: "Moves",
  wrap: "Wrap",
  layers: "Layers",
  where: "Cells to keep",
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

export const FIRST_LINES: Record<string, string> = { yes: "headings or a title", no: "an edge" };

function asTyped(words: Words): string {
  return words.map((own) => (typeof own === "string" ? own : `--${own.join(" ")}`)).join("");
}

function withLabels(words: Words): string {
  const control = ([flag, value]: [string, string?]): string =>
    !LABELS[flag]
      ? asTyped([value === undefined ? [flag] : [flag, value]])
      : LABELS[flag] + (value === undefined ? "" : ` “${FIRST_LINES[value] ?? value}”`);
  return words.map((own) => (typeof own === "string" ? own : control(own))).join("");
}

function joined({ places, problem, advice }: Fault, worded: (words: Words) => string): string {
  const before = places.filter(({ at }) => at === undefined).map((place) => place.words);
  const parts = [...before, problem].map(worded);
  return parts.join(": ") + (advice ? `; ${worded(advice)}` : "");
}

/** The two lines that show the place of a fault in a typed text, which no sentence holds. */
export function caretOf({ places }: Fault): string | undefined {
  const caret = places.find(({ at }) => at !== undefined);
  return caret && asTyped(caret.words).replace(/^ {2}/gm, "");
}

/** It names controls, and not flags or files. */
export function inPlainWords(fault: Fault): string {
  if (fault.places.some(({ file = "-" }) => file !== "-"))
    return "there is no such board; give a size such as 9x9, or paste one";
  const places = fault.places.filter(({ file }) => !file);
  const smaller = ["ask about a smaller board, or smaller solutions"];
  const advice = fault.kind === "OverBudget" ? smaller : fault.advice;
  return joined({ ...fault, places, advice }, withLabels);
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$|\n/.test(text) ? "" : ".");
}

/** Gives a function that words a fault or a note as suits the view. */
export function useWords(): (message: Fault | Words) => string {
  const speaksOfFlags = useContext(SpeaksOfFlags);
  return (message) => {
    if (Array.isArray(message)) return (speaksOfFlags ? asTyped : withLabels)(message);
    return speaksOfFlags ? joined(message, asTyped) : sentence(inPlainWords(message));
  };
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
  return found && !typed.includes("..") ? text.replace(...found) : typed;
}

export function rangeInWords(range: string): string {
  const [min, max] = range.split("..");
  if (max === undefined) return range;
  return min && max ? `${min} to ${max}` : min ? `${min} or more` : `up to ${max}`;
}

export function counted(number: number | string, noun: string): string {
  return `${number} ${noun}${String(number) === "1" ? "" : "s"}`;
}
