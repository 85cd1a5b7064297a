// Every layout of a small grid, sorted by its answers.

import type { JSX } from "preact";
import { hrefOf, useEdit } from "../../document";
import { printed, useCommand } from "../../engine/job";
import type { Stones } from "../../engine/types";
import { Field } from "../../parts/controls";
import { Headline, Table } from "../../parts/figures";
import { Result } from "../../parts/result";
import { FlagControl } from "../../parts/flag";
import { UndoRedo } from "../../parts/undo";
import { counted } from "../../parts/words";
import { flagOf, set, write } from "../../question";
import type { ViewProps } from "../view";
import { Listing } from "./listing";

interface Layouts {
  layouts: string;
  clearable: string;
  puzzles: string;
}

interface Survey extends Layouts {
  full_board: string;
  clean_puzzles: string;
  fewest_stones: number | null;
  by_stones: (Layouts & { stones: number })[];
}

const FIGURES = {
  puzzles: "Puzzles",
  clearable: "Clearable",
  layouts: "Layouts",
  clean_puzzles: "Clean puzzles",
  full_board: "Answers of the full board",
} as const;

function Figures({ question }: ViewProps): JSX.Element {
  const job = useCommand(write(set(question, { json: true })));
  const survey = printed<Survey>(job);
  const fewest = survey?.by_stones.find(({ stones }) => stones === survey.fewest_stones);
  return (
    <>
      <Result job={job} command={write(question)} isAnswer>
        {survey && (
          <>
            <div class="figures">
              {Object.entries(FIGURES).map(([key, name]) => (
                <div>
                  <h2>{name} </h2>
                  <Headline value={survey[key as keyof typeof FIGURES]} />{" "}
                </div>
              ))}
            </div>
            <Table
              heads={["stones", "layouts", "clearable", "puzzles"]}
              rows={survey.by_stones.map(({ stones, layouts, clearable, puzzles }) => [
                String(stones),
                layouts,
                clearable,
                puzzles,
              ])}
            />
          </>
        )}
      </Result>
      {fewest && (
        <p>
          <a href={hrefOf(set(question, { list: true, stones: String(fewest.stones) }))}>
            Play the {counted(fewest.puzzles, "puzzle")} with the fewest stones, {fewest.stones}
          </a>
        </p>
      )}
    </>
  );
}

export function Census({
  question,
  stones: { sides },
}: ViewProps & { stones: Stones }): JSX.Element {
  const edit = useEdit();
  const resize = (board: string) =>
    edit(set({ ...question, board, input: null }, { block: "", legend: "" }));
  return (
    <section class="card alone">
      <h1>Census</h1>
      <p>
        Every way to lay stones on a grid. A layout is clearable if it has an answer, and a puzzle
        if it has just one. A clean puzzle’s answer has no fly-over.
      </p>
      <div class="fields">
        <Field
          label="Rows"
          value={String(sides[0])}
          range={[1, 30]}
          onChange={(rows) => resize(`${rows}x${sides[1]}`)}
        />
        <Field
          label="Columns"
          value={String(sides[1])}
          range={[1, 30]}
          onChange={(cols) => resize(`${sides[0]}x${cols}`)}
        />
        <FlagControl question={question} name="allow-reversal" />
        <UndoRedo />
      </div>
      {flagOf(question, "list") ? <Listing question={question} /> : <Figures question={question} />}
    </section>
  );
}
