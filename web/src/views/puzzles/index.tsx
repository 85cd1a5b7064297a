// The pencil puzzles. `hint` is a game and `grade` the editor, as is `solve` for a loop.

import type { JSX } from "preact";
import { type Document, hrefOf } from "../../document";
import { get, put } from "../../document/storage";
import type { Reading } from "../../engine/types";
import { ask, write } from "../../question";
import type { ViewProps } from "../view";
import { Editor } from "./editor";
import { nameOf } from "./game";
import { Play } from "./play";
import { FIRST, GENRES, isLoop, LONGEST_SIDE, pencilOf } from "./puzzle";

const LAST = "gridcount.v1.last-puzzle";

export function isForPuzzles(question: Reading): boolean {
  const { verb, family, flags, boards } = question;
  const isOwn = ["hint", "grade"].includes(verb) || (verb === "solve" && isLoop(family));
  // Any other flag would change the puzzle unseen.
  if (!isOwn || !(family in GENRES) || boards !== 1 || flags.some(({ name }) => name !== "fill"))
    return false;
  const cells = pencilOf(question)?.cells;
  return cells !== undefined && Math.max(cells.length, cells[0]?.length ?? 0) <= LONGEST_SIDE;
}

/** The line of the puzzle that was played or edited last. */
export function lastPuzzle(page: Document): string {
  return page.latest("Puzzles")?.line ?? get(LAST) ?? FIRST;
}

export function Puzzles({ question }: ViewProps): JSX.Element {
  const pencil = pencilOf(question);
  const part = question.verb === "hint" ? "Play" : "Edit";
  put(LAST, write(question));
  return (
    <>
      <nav class="tabs parts" aria-label="Puzzle">
        {Object.entries({ Play: "hint", Edit: "grade" }).map(([name, verb]) => (
          <a href={hrefOf(ask(question, verb))} aria-current={name === part ? "page" : undefined}>
            {name}
          </a>
        ))}
      </nav>
      {pencil && part === "Play" && (
        <Play key={nameOf(question.family, pencil)} {...{ question, pencil }} />
      )}
      {pencil && part === "Edit" && <Editor key={question.family} {...{ question, pencil }} />}
    </>
  );
}
