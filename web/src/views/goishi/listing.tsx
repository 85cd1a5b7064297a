// The puzzles that a census finds, each as a way to play it.

import type { JSX } from "preact";
import { hrefOf } from "../../document";
import { useCommand } from "../../engine/job";
import { Result } from "../../parts/result";
import { FlagControl } from "../../parts/flag";
import { counted } from "../../parts/words";
import { flagOf, set, write } from "../../question";
import type { ViewProps } from "../view";
import type { Shipped } from "./collection";

const MOST_SHOWN = 240;

interface Puzzle extends Shipped {
  board: string[];
}

function Thumbnail({ board }: Puzzle): JSX.Element {
  const [rows, cols] = [board.length, board[0]?.length ?? 0];
  const dots = board.flatMap((line, row) =>
    [...line].map((mark, col) => (mark === "." ? "" : `M${col} ${row}h0`)),
  );
  return (
    <svg class="thumbnail" viewBox={`-0.6 -0.6 ${cols + 0.2} ${rows + 0.2}`} aria-hidden>
      <path d={dots.join("")} />
    </svg>
  );
}

export function Listing({ question }: ViewProps): JSX.Element {
  const job = useCommand(write(set(question, { json: true })));
  const lines = job.out.split("\n").filter(Boolean);
  const puzzles = lines.slice(0, MOST_SHOWN).map((line) => JSON.parse(line) as Puzzle);
  const flags = question.flags.filter(({ name }) => name === "allow-reversal");
  const play = (board: string): string =>
    hrefOf({ verb: "count", family: "goishi", board, flags, input: null });
  const sameness = flagOf(question, "up-to-symmetry")
    ? "Those that a rotation or a reflection maps onto each other are listed once, so there are fewer than the census counts."
    : "Some are rotations or reflections of others.";
  return (
    <>
      <div class="fields">
        <FlagControl question={question} name="stones" hint="any" />
        <FlagControl question={question} name="up-to-symmetry" />
      </div>
      <Result job={{ ...job, notes: [] }} command={write(question)} isAnswer isPartial>
        {job.state === "done" && (
          <p>
            {counted(lines.length, "puzzle")}. {sameness}
            {lines.length > MOST_SHOWN && ` The first ${MOST_SHOWN} are shown.`}
          </p>
        )}
        <div class="gallery">
          {puzzles.map((puzzle, at) => (
            <a href={play(puzzle.url)} aria-label={`Play puzzle ${at + 1}, ${puzzle.grade}`}>
              <figure>
                <Thumbnail {...puzzle} />
                <figcaption>{puzzle.grade} </figcaption>
              </figure>
            </a>
          ))}
        </div>
      </Result>
      <p>
        <a href={hrefOf(set(question, { list: false, stones: "", "up-to-symmetry": false }))}>
          Back to the figures
        </a>
      </p>
    </>
  );
}
