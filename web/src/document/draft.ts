// What is on the screen: a command line, and what goes with it that no command line holds.

import { atOnce } from "../engine";
import { type Cell, faultOf, type Flag, type Question, type Reading } from "../engine/types";
import { inPlainWords } from "../parts/words";
import { flagOf, freshSeed, isShared, read, set, write } from "../question";
import { settled } from "./aside";
import { picksAt } from "./games";

export interface Draft {
  line: string;
  /** Marks and settings that this size, family or verb has no use for, and a puzzle's clues. */
  kept: Flag[];
  /** Whether each mark is counted from the end that it is to keep its distance from. */
  isAnchored: boolean;
  /** The picks of a game. */
  played?: Cell[];
}

/** These choose what is shown of an answer, and changing one is no edit. */
const OF_THE_VIEW = ["skip", "limit", "browse", "moves-made", "rung", "list", "solution"];

export function questionOf({ line, kept, isAnchored, played }: Draft): Reading | undefined {
  const reading = read(line);
  return reading && { ...reading, kept, isAnchored, played };
}

function names(flags: Flag[]): string[] {
  return flags.map(({ name, value, text }) => `${name} ${value} ${text}`).sort();
}

/** The same for the drafts of one board, whatever is asked about it or drawn on it. */
export function boardOf({ line }: Draft): string {
  const question = read(line);
  if (!question) return line;
  const { family, board, input, flags } = question;
  const marks = names(flags.filter((flag) => isShared(flag) && flag.name !== "up-to-symmetry"));
  return JSON.stringify([family, board, board === "-" && input, marks]);
}

/** The same for two drafts unless an edit lies between them. */
export function contentOf(draft: Draft): string {
  const question = read(draft.line);
  if (!question) return draft.line;
  const { family, board, input, flags } = question;
  const all = [...flags, ...draft.kept].filter(({ name }) => !OF_THE_VIEW.includes(name));
  return JSON.stringify([family, board, input, names(all), draft.played]);
}

/**
 * A draft of an edited question, or why the engine cannot read it. With `isTyped`, the board need
 * not be readable, as a half-typed rule can leave a map's digits without a meaning.
 */
export function drafted(edited: Question, isTyped = false): Draft | string {
  const { fault } = atOnce({ op: "read", line: write(edited) });
  if (fault) return inPlainWords(fault);
  const { kept = [], ...question } = settled(edited);
  const [line, reading] = [write(question), read(write(question))];
  // Without a board, this fails before any work.
  if (!reading || (!reading.boards && !isTyped))
    return inPlainWords(atOnce({ op: "run", line }).fault ?? faultOf("BadInput"));
  const bare = kept.map(({ name, value, text }) => ({ name, value, text }));
  const played = picksAt(reading, edited.played);
  return { line, kept: bare, isAnchored: edited.isAnchored ?? false, played };
}

/** The draft of a line that a link gives. It is asked just as it stands, but for a missing seed. */
export function opened(line: string, known: Draft[]): Draft {
  const question = read(line);
  const draft: Draft = { line, kept: [], isAnchored: false };
  if (!question) return draft;
  if (["sample", "generate"].includes(question.verb) && !flagOf(question, "seed"))
    draft.line = write(set(question, { seed: freshSeed() }));
  const board = boardOf(draft);
  const same = known.find((other) => boardOf(other) === board);
  const kept = same ? settled({ ...question, kept: same.kept }).kept : [];
  const wasKept = (flag: Flag): boolean =>
    kept?.some(({ name, value }) => name === flag.name && value === flag.value) ?? false;
  return {
    ...draft,
    kept: same?.kept.filter(wasKept) ?? [],
    isAnchored: same?.isAnchored ?? false,
    played: picksAt(question),
  };
}

export function isDraft(value: unknown): value is Draft {
  const { line, kept, isAnchored, played = [] } = Object(value) as Record<string, unknown>;
  const isFlag = (flag: unknown): boolean => {
    const { name, value = "", text = "" } = Object(flag) as Record<string, unknown>;
    return [name, value, text].every((own) => typeof own === "string");
  };
  const hasLists = Array.isArray(kept) && kept.every(isFlag) && Array.isArray(played);
  return typeof line === "string" && typeof isAnchored === "boolean" && hasLists;
}
