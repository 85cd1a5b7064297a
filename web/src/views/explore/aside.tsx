// The marks that the board does not show: those that are kept aside, and those of a graph.

import type { JSX } from "preact";
import { useEdit } from "../../document";
import { hasMadeMap, isMark } from "../../document/aside";
import type { Flag } from "../../engine/types";
import { counted, LABELS } from "../../parts/words";
import { REMEMBERED } from "../../question";
import type { ViewProps } from "../view";
import { restarted } from "./marks";

const NOUNS: Record<string, string> = {
  block: "blocked cell",
  wall: "wall",
  via: "cell to visit",
  use: "edge to use",
  optional: "optional cell",
  connect: "cell to connect",
  "one-way": "arrow",
  clue: "clue",
  stone: "stone",
  rule: "rule",
  tile: "tile",
};

export function Aside({ question }: ViewProps): JSX.Element | null {
  const { kept = [], sketch } = question;
  const onMap = hasMadeMap(question) ? (sketch?.clues.length ?? 0) : 0;
  const numbers = new Map<string, number>([["clue", -onMap]]);
  for (const { name } of kept) numbers.set(name, (numbers.get(name) ?? 0) + 1);
  const phrase = ([name, number]: [string, number]): string =>
    name in NOUNS
      ? (NOUNS[name] ?? "").replace(/^\w+( cell)?/, (noun) => counted(number, noun))
      : (LABELS[name] ?? name);
  // What belongs to another tab of the answer is not missed.
  const phrases = [...numbers].filter(([name, number]) => number > 0 && !REMEMBERED.includes(name));
  if (phrases.length === 0) return null;
  return (
    <p class="note aside" role="status">
      Kept aside until there is a use for them: {phrases.map(phrase).join(", ")}.
    </p>
  );
}

/** For a board that is no grid. */
export function Listed({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const remove = (mark: Flag): void => {
    edit(restarted({ ...question, flags: question.flags.filter((flag) => flag !== mark) }));
  };
  return (
    <p class="row marks">
      {question.flags.filter(isMark).map((mark) => (
        <button type="button" title="Remove this mark" onClick={() => remove(mark)}>
          {LABELS[mark.name]} {mark.value}
          {mark.text && ` = ${mark.text}`} ✕
        </button>
      ))}
    </p>
  );
}
