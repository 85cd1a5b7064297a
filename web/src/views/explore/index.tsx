// A board to edit, beside the answer about it.

import type { JSX } from "preact";
import type { Reading } from "../../engine/types";
import { UndoRedo } from "../../parts/undo";
import { hasOnly, write } from "../../question";
import { Printed } from "../printed";
import type { ViewProps } from "../view";
import { Aside, Listed } from "./aside";
import { Counted } from "./counted";
import { Editor } from "./editor";
import { Paste } from "./paste";
import { Rules, Shape } from "./setup";
import { Strip } from "./strip";

/** Each verb's own flags that its view shows. With any other, the command's output is shown. */
const SHOWN: Record<string, string[]> = {
  count: ["by", "mod"],
  list: ["skip", "limit", "browse"],
  heatmap: [],
  solve: [],
  table: ["n", "mod"],
  formula: [],
};

export function isForExplore({ verb, board, input }: Reading): boolean {
  return (
    (verb in SHOWN || ["sample", "best", "estimate"].includes(verb)) &&
    (board === "-" || input === null)
  );
}

function Answer({ question }: ViewProps): JSX.Element {
  const shown = SHOWN[question.verb];
  if (!shown || !hasOnly(question, ...shown) || question.boards !== 1 || question.limit === "0") {
    return <Printed line={write(question)} question={question} hasGlance />;
  }
  return ["table", "formula"].includes(question.verb) ? (
    <Strip question={question} />
  ) : (
    <Counted question={question} />
  );
}

export function Explore({ question }: ViewProps): JSX.Element {
  return (
    <div class="workbench">
      <section class="card board" aria-label="Board">
        <Shape question={question} />
        {question.sketch ? (
          <Editor question={question} sketch={question.sketch} />
        ) : (
          <>
            <Listed question={question} />
            <div class="row">
              <UndoRedo />
            </div>
          </>
        )}
        <Aside question={question} />
      </section>
      <section class="card outcome" aria-label="Answer">
        <Answer question={question} />
      </section>
      <section class="card more" aria-label="More settings">
        <Rules question={question} />
        <Paste question={question} />
      </section>
    </div>
  );
}
