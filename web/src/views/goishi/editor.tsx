// Laying stones, with what a setter wants to know after each.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useEdit } from "../../document";
import { linkTo } from "../../document/address";
import { grammar } from "../../engine";
import { printed, useCommand } from "../../engine/job";
import type { Cell, Question, Stones } from "../../engine/types";
import { Copy, Field } from "../../parts/controls";
import { briefly, Headline, Picture, Table } from "../../parts/figures";
import { Result } from "../../parts/result";
import { FlagControl } from "../../parts/flag";
import { UndoRedo } from "../../parts/undo";
import { sentence } from "../../parts/words";
import { ask, flagOf, named, same, write } from "../../question";
import { Aside } from "../explore/aside";
import type { ViewProps } from "../view";
import { Board, endsOf } from "./board";
import { stonesAside, withStones } from "./layout";
import { Pasted } from "./picker";

interface Fix {
  remove: Cell | null;
  add: Cell | null;
}

interface Solved {
  unique: boolean;
  reason: string | null;
  difference: string | null;
  fixes?: Fix[];
  fixes_complete?: boolean;
}

interface Grade {
  grade: string;
  moves: string;
  turns: string;
  fly_overs: string;
  forced: Record<string, string>;
  nodes: Record<string, string | null>;
}

const LONGEST_SIDE = 30;
const MOST_FIXES = 24;

function inWords({ remove, add }: Fix): string {
  if (remove && add) return `Move ${named(remove)} to ${named(add)}`;
  return remove ? `Remove ${named(remove)}` : `Add ${add?.join()}`;
}

function Graded({ question }: { question: Question }): JSX.Element {
  const line = write(ask(question, "grade"));
  const job = useCommand(write(ask(question, "grade", { json: true })));
  const grade = printed<Grade>(job);
  return (
    <Result job={job} command={line} isAnswer={question.verb === "grade"}>
      {grade && (
        <>
          <p>
            Its grade is <b>{grade.grade}</b>, the first rung that forces every move. Moves:{" "}
            {grade.moves}, turns: {grade.turns}, fly-overs: {grade.fly_overs}.{" "}
          </p>
          <Table
            heads={["rung", "moves forced", "games left to try"]}
            rows={grammar.rungs.map((rung) => [
              rung,
              grade.forced[rung] ?? "",
              grade.nodes[rung] ?? "?",
            ])}
          />
        </>
      )}
    </Result>
  );
}

interface FixesProps {
  solved: Solved;
  onShow: (fix: Fix | undefined) => void;
  onApply: (fix: Fix) => void;
}

function Fixes({
  solved: { fixes = [], fixes_complete },
  onShow,
  onApply,
}: FixesProps): JSX.Element {
  const button = (fix: Fix): JSX.Element => {
    const [show, hide] = [() => onShow(fix), () => onShow(undefined)];
    return (
      <button
        type="button"
        onClick={() => onApply(fix)}
        onPointerEnter={show}
        onFocus={show}
        onPointerLeave={hide}
        onBlur={hide}
      >
        {inWords(fix)}
      </button>
    );
  };
  return (
    <>
      <h2>One-stone fixes</h2>
      <p class="note">
        {fixes.length > 0 ? "Each of these leaves just one answer." : "None was found."}
        {fixes.length > MOST_FIXES && ` There are ${fixes.length - MOST_FIXES} more.`}
        {!fixes_complete && " The search reached its limit, and may have missed some."}
      </p>
      <div class="row fixes">{fixes.slice(0, MOST_FIXES).map(button)}</div>
    </>
  );
}

export function Editor({ question, stones }: ViewProps & { stones: Stones }): JSX.Element {
  const edit = useEdit();
  const [fix, showFix] = useState<Fix>();
  const { sides, link } = stones;
  const cells = [...stones.cells, ...stonesAside(question)];
  const lay = (sides: [number, number], cells: Cell[]): void => {
    showFix(undefined);
    edit(withStones(question, sides, cells));
  };
  const change = ({ remove, add }: Fix): void =>
    lay(sides, [...cells.filter((own) => !same(own, remove ?? undefined)), ...(add ? [add] : [])]);
  const toggle = (cell: Cell): void =>
    change(
      cells.some((own) => same(own, cell))
        ? { remove: cell, add: null }
        : { remove: null, add: cell },
    );

  const game = write(ask(question, "count"));
  const answers = useCommand(game);
  const job = useCommand(write(ask(question, "solve", { json: true, output: "answers.svg" })));
  const solved = printed<Solved>(job);
  const isGraded =
    question.verb === "grade" || (solved?.unique === true && stones.cells.length > 1);
  const hasOwnRules = ["allow-reversal", "from", "to"].some((name) => flagOf(question, name));
  return (
    <div class="workbench">
      <section class="card board" aria-label="Board">
        <div class="fields">
          <Field
            label="Rows"
            value={String(sides[0])}
            range={[1, LONGEST_SIDE]}
            onChange={(rows) => lay([Number(rows), sides[1]], cells)}
          />
          <Field
            label="Columns"
            value={String(sides[1])}
            range={[1, LONGEST_SIDE]}
            onChange={(cols) => lay([sides[0], Number(cols)], cells)}
          />
          <FlagControl question={question} name="allow-reversal" />
        </div>
        <Board
          stones={stones}
          ends={endsOf(question)}
          shown={{ rejected: [fix?.remove], hinted: [fix?.add] }}
          onPress={toggle}
        />
        <div class="row">
          <UndoRedo />
          <button type="button" aria-disabled={cells.length === 0} onClick={() => lay(sides, [])}>
            Clear
          </button>
        </div>
        <p class="note">
          Click a square to lay a stone, or to take it away. Stones: {stones.cells.length}.
        </p>
        <Aside question={question} />
      </section>
      <section class="card outcome" aria-label="Answer">
        <div class="count" id="answers">
          <h2>Answers</h2>
          <Result job={answers} command={game} glance={`Answers: ${briefly(answers.out.trim())}`}>
            <Headline value={answers.out.trim()} />
          </Result>
        </div>
        <Result
          job={solved ? { ...job, state: "done" } : job}
          command={write(ask(question, "solve"))}
          isAnswer={question.verb === "solve"}
        >
          <p class={solved?.unique ? "standing solved" : "standing"}>
            {sentence(
              solved?.unique
                ? "unique: this is the only solution"
                : solved?.reason
                  ? `no solution: ${solved.reason}`
                  : `not unique: ${solved?.difference}`,
            )}
          </p>
          {job.files.map(({ text }) => (
            <div class="sheet">
              <Picture svg={text} alt="The first answers" />
            </div>
          ))}
        </Result>
        {solved && !solved.unique && <Fixes solved={solved} onShow={showFix} onApply={change} />}
        {isGraded && <Graded question={question} />}
      </section>
      <section class="card more" aria-label="Share">
        <div class="row">
          <a href={linkTo(game)}>Play it here</a>
          <a href={link} target="_blank" rel="noreferrer">
            Open on puzz.link
          </a>
          <Copy text={link} label="Copy that link" />
        </div>
        {hasOwnRules && (
          <p class="note">
            That link holds the stones alone, without reversal or a given first or last stone.
          </p>
        )}
        <Pasted verb="solve" />
      </section>
    </div>
  );
}
