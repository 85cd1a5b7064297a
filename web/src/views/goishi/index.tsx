// Goishi Hiroi. `count` and `hint` are a game, `solve` and `grade` the editor.

import type { JSX } from "preact";
import { linkTo } from "../../address";
import type { Reading } from "../../engine/types";
import { ask, flagOf, hasOnly, write } from "../../question";
import type { ViewProps } from "../view";
import { Census } from "./census";
import { Editor } from "./editor";
import { Play } from "./play";
import { lastGame } from "./saved";

const SHOWN: Record<string, string[]> = {
  count: [],
  hint: ["moves-made", "rung"],
  solve: [],
  grade: [],
  census: [],
};

export function isForGoishi(question: Reading): boolean {
  const shown = SHOWN[question.verb];
  const isPlain =
    shown !== undefined && hasOnly(question, ...shown) && !flagOf(question, "up-to-symmetry");
  return isPlain && question.stones !== null && question.picks !== null;
}

export function Goishi({ question }: ViewProps): JSX.Element {
  const { verb, stones } = question;
  const part = verb === "census" ? "Census" : ["solve", "grade"].includes(verb) ? "Edit" : "Play";
  const game = part === "Census" ? lastGame() : write(ask(question, "count"));
  const parts = { Play: game, Edit: game.replace(/^count/, "solve"), Census: "census goishi 4x5" };
  return (
    <>
      <nav class="tabs parts" aria-label="Goishi Hiroi">
        {Object.entries(parts).map(([name, line]) => (
          <a href={linkTo(line)} aria-current={name === part ? "page" : undefined}>
            {name}
          </a>
        ))}
      </nav>
      {stones && part === "Play" && <Play question={question} stones={stones} />}
      {stones && part === "Edit" && <Editor question={question} stones={stones} />}
      {stones && part === "Census" && <Census question={question} stones={stones} />}
    </>
  );
}
