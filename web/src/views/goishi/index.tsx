// Goishi Hiroi. `count` and `hint` are a game, `solve` and `grade` the editor.

import type { JSX } from "preact";
import { type Document, hrefOf, useDocument } from "../../document";
import { linkTo } from "../../document/address";
import { lastGame } from "../../document/games";
import type { Reading } from "../../engine/types";
import { ask, flagOf, hasOnly, read, write } from "../../question";
import type { ViewProps } from "../view";
import { Census } from "./census";
import { gameOf, SHIPPED } from "./collection";
import { Editor } from "./editor";
import { Play } from "./play";

const SHOWN: Record<string, string[]> = {
  count: [],
  hint: ["moves-made", "rung"],
  solve: [],
  grade: [],
  census: ["list", "stones"],
};
/** These would change the answer unseen. */
const UNSHOWN = ["cells", "steps"];

export function isForGoishi(question: Reading): boolean {
  const shown = SHOWN[question.verb];
  const unshown = flagOf(question, "list") ? UNSHOWN : [...UNSHOWN, "up-to-symmetry"];
  const isPlain =
    shown !== undefined &&
    hasOnly(question, ...shown) &&
    !unshown.some((name) => flagOf(question, name));
  return isPlain && question.stones !== null && question.picks !== null;
}

/** The line of the board that was played or edited last. A hint's would hold old picks. */
export function lastBoard(page: Document): string {
  const line = page.latest("Goishi Hiroi")?.line ?? lastGame() ?? gameOf(SHIPPED[0]?.url);
  const question = read(line);
  return question?.verb === "hint" ? write(ask(question, "count")) : line;
}

export function Goishi({ question }: ViewProps): JSX.Element {
  const { verb, stones } = question;
  const part = verb === "census" ? "Census" : ["solve", "grade"].includes(verb) ? "Edit" : "Play";
  const page = useDocument();
  const board = read(lastBoard(page)) ?? question;
  const parts = {
    Play: hrefOf(ask(board, "count")),
    Edit: hrefOf(ask(board, "solve")),
    Census: linkTo(page.latest("Census")?.line ?? "census goishi 4x5"),
  };
  return (
    <>
      <nav class="tabs parts" aria-label="Goishi Hiroi">
        {Object.entries(parts).map(([name, href]) => (
          <a href={href} aria-current={name === part ? "page" : undefined}>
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
