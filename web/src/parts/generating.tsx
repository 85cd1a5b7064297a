// A puzzle that is made while the user goes on with what is on the screen.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useDocument } from "../document";
import { useCommand } from "../engine/job";
import type { Question } from "../engine/types";
import { showBoard } from "./grid";
import { Result } from "./result";

interface Props {
  line: string;
  /** From what the line prints. */
  puzzleOf: (out: string) => Question;
  /** What to ask for if none is found in time. */
  easier: string;
  onOpen: () => void;
}

/** It opens by itself only if nothing has changed meanwhile. */
export function Generating({ line, puzzleOf, easier, onOpen }: Props): JSX.Element {
  const page = useDocument();
  const job = useCommand(line);
  const begunAt = useRef(page.draft);
  const open = (): void => {
    onOpen();
    page.edit(puzzleOf(job.out));
    showBoard();
  };
  useLayoutEffect(() => {
    if (job.state === "done" && page.draft === begunAt.current) open();
  });
  if (job.fault?.kind === "OutOfTime") {
    return (
      <p class="fault none" role="alert">
        No such puzzle was found in time. Try again, or with {easier}.
      </p>
    );
  }
  return (
    <Result job={job} command={line}>
      <p class="row" role="status">
        The new puzzle is ready.
        <button type="button" class="primary" onClick={open}>
          Open it
        </button>
      </p>
    </Result>
  );
}
