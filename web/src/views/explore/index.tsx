// A board to edit, beside the answer about it.

import type { JSX } from "preact";
import type { Reading } from "../../engine/types";
import { Faults } from "../../parts/faults";
import { UndoRedo } from "../../parts/undo";
import { flagOf, hasOnly, takes, write } from "../../question";
import { Printed } from "../printed";
import { isLoop } from "../puzzles/puzzle";
import type { ViewProps } from "../view";
import { Aside, Listed } from "./aside";
import { Counted } from "./counted";
import { Editor } from "./editor";
import { GraphEditor } from "./graph";
import { BoardPicture, TypedCells } from "./lattice";
import { Paste } from "./paste";
import { Rules } from "./rules";
import { Settings, Shape } from "./setup";
import { Strip } from "./strip";
import { Tiles } from "./tiles";

/** Each verb's own flags that its view shows. With any other, the command's output is shown. */
const SHOWN: Record<string, string[]> = {
  count: ["by", "mod"],
  list: ["skip", "limit", "browse"],
  heatmap: ["p"],
  probability: ["p", "exact"],
  solve: [],
  sample: ["samples", "seed"],
  best: ["min", "max", "of", "limit"],
  table: ["n", "mod"],
  formula: ["n", "claim"],
};

export function isForExplore({ verb, family, board, input }: Reading): boolean {
  if (isLoop(family)) return false;
  return (verb in SHOWN || verb === "estimate") && (board === "-" || input === null);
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
  const isStacked = question.sides?.length === 3 || flagOf(question, "layers") !== undefined;
  return (
    <Faults>
      <div class="workbench">
        <section class="card board" aria-label="Board">
          <Shape question={question} />
          {takes(question.family, "tile") && <Tiles question={question} />}
          {takes(question.family, "rule") && <Rules question={question} />}
          <BoardPicture question={question} />
          {question.sketch ? (
            <Editor question={question} sketch={question.sketch} />
          ) : (
            <>
              {question.isGraph && !isStacked && <GraphEditor question={question} />}
              {isStacked && <TypedCells question={question} />}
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
          <Settings question={question} />
          <Paste question={question} />
        </section>
      </div>
    </Faults>
  );
}
