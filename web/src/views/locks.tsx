// A pad to draw a lock pattern on. Without a pattern the question is `count`, and with one `rank`.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hrefOf, useEdit } from "../document";
import { atOnce } from "../engine";
import { useCommand, useJob } from "../engine/job";
import type { Cell, Pattern, Question, Reading } from "../engine/types";
import { Field } from "../parts/controls";
import { briefly, Headline } from "../parts/figures";
import { axis, Grid, type Look, type Touch } from "../parts/grid";
import { Result } from "../parts/result";
import { FlagControl } from "../parts/flag";
import { UndoRedo } from "../parts/undo";
import { inPlainWords, sentence } from "../parts/words";
import { ask, flagOf, hasOnly, same, write } from "../question";
import { Aside, Listed } from "./explore/aside";
import { Why } from "./explore/counted";
import { editable, onBoard } from "./explore/marks";
import type { ViewProps } from "./view";

const LONGEST_SIDE = 12;
/** How near a drag must come to a dot, in cells. A knight's move passes others at 0.45. */
const REACH = 0.3;

function patternOf({ verb, input }: Question): Cell[] | undefined {
  if (verb === "count") return [];
  try {
    const { cells } = JSON.parse(input ?? "") as { cells: unknown };
    const isCell = (cell: unknown): boolean =>
      Array.isArray(cell) &&
      cell.length === 2 &&
      cell.every((at) => Number.isSafeInteger(at) && at >= 0);
    return Array.isArray(cells) && cells.length > 0 && cells.every(isCell)
      ? (cells as Cell[])
      : undefined;
  } catch {
    return undefined;
  }
}

export function isForPad(question: Reading): boolean {
  const { verb, family, sketch, board } = question;
  const fits = sketch?.shown.every((side) => side !== null && side <= LONGEST_SIDE) ?? false;
  const isPlain =
    board !== "-" && hasOnly(question, "solution") && !flagOf(question, "up-to-symmetry");
  const isAsked =
    verb === "count" || (verb === "rank" && flagOf(question, "solution")?.value === "-");
  return family === "locks" && fits && isPlain && isAsked && patternOf(question) !== undefined;
}

function withPattern(question: Question, cells: Cell[]): Question {
  if (cells.length === 0) return ask(question, "count");
  return { ...ask(question, "rank", { solution: "-" }), input: JSON.stringify({ cells }) };
}

function whyUnnumbered({ lacking, fault }: Pattern): string {
  const dots = Math.abs(lacking) === 1 ? "a dot" : `${Math.abs(lacking)} dots`;
  if (lacking === 0) return sentence(fault ? inPlainWords(fault) : "");
  return lacking > 0 ? `Add ${dots}.` : `Take back ${dots}.`;
}

function Figures({ question, cells }: ViewProps & { cells: Cell[] }): JSX.Element {
  const line = write(ask(question, "count"));
  const isDrawn = cells.length > 0;
  const total = useCommand(line);
  // A job of its own stores the patterns, so that the next stroke does not stop it.
  const stored = useJob(
    isDrawn && total.state === "done" ? { op: "pattern", line, cells: [] } : null,
  );
  const own = useJob(isDrawn && stored.state === "done" ? { op: "pattern", line, cells } : null);
  const job = total.fault ? total : stored.state === "done" ? own : stored;
  const { beginning, index } = own.value ?? {};
  const why = own.value && whyUnnumbered(own.value);
  const waiting = <p class="note">Draw a pattern to see.</p>;
  return (
    <>
      <div class="count">
        <h2>Patterns</h2>
        <Result
          job={total}
          command={line}
          isAnswer={!isDrawn || total.state === "failed"}
          glance={isDrawn && !total.fault ? undefined : `Patterns: ${briefly(total.out.trim())}`}
        >
          <Headline value={total.out.trim()} />
        </Result>
        {total.out === "0\n" && <Why question={question} />}
      </div>
      {!total.fault && (
        <>
          <div class="count" id="beginning">
            <h2>Begin as yours does</h2>
            {!isDrawn ? waiting : beginning && <Headline value={beginning} />}
          </div>
          <div class="count">
            <h2>Your pattern’s number, from 0</h2>
            {!isDrawn ? (
              waiting
            ) : (
              <Result
                job={job}
                command={write(question)}
                isAnswer
                glance={`${briefly(beginning)} begin so. ${index ? `Yours is ${briefly(index)}.` : why}`}
              >
                {index ? <Headline value={index} /> : <p class="note">{why}</p>}
              </Result>
            )}
          </div>
        </>
      )}
    </>
  );
}

export function Locks({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const cells = patternOf(question) ?? [];
  const line = write(ask(question, "count"));
  const [refusal, setRefusal] = useState<{ after: string; cell: Cell; message: string }>();
  const refused = refusal?.after === line + cells.join() ? refusal : undefined;
  const [rows, cols] = question.sketch?.sides ?? ["", ""];

  const extend = (dots: Cell[]): void => {
    let drawn = cells;
    for (const cell of dots) {
      if (same(cell, drawn.at(-1))) continue;
      const { fault } = atOnce({ op: "strokes", line, cells: [...drawn, cell] });
      if (!fault) drawn = [...drawn, cell];
      setRefusal(fault && { after: line + drawn.join(), cell, message: inPlainWords(fault) });
    }
    if (drawn !== cells) edit(withPattern(question, drawn));
  };
  // A finger crosses used dots on its way, which is no attempt to use them again.
  const isMet = ({ cell, offset }: Touch): boolean =>
    Math.hypot(...offset) < REACH && !cells.some((own) => same(own, cell));
  const earlier = cells.length > 0 ? withPattern(question, cells.slice(0, -1)) : undefined;

  const look = (cell: Cell): Look => {
    const turn = cells.findIndex((own) => same(own, cell)) + 1;
    if (question.flags.some(({ name, at }) => name === "block" && same(at?.[0], cell)))
      return { label: "no dot" };
    const state = turn ? "taken" : same(refused?.cell, cell) ? "refused" : "";
    return { label: turn ? `dot ${turn}` : "unused", class: state, content: <b>{turn || ""}</b> };
  };
  const through = (dots: Cell[]): string =>
    `M${dots.map(([row, col]) => `${col} ${row}`).join("L")}`;
  const resize = (size: string) => edit(onBoard(ask(editable(question), "count"), size, null));
  const browsing = (verb: string): string => hrefOf(ask(question, verb));
  return (
    <div class="workbench">
      <section class="card board" aria-label="Pad">
        <h1>Draw a pattern</h1>
        <p class="note">
          Drag through the dots, or pick them one by one. A stroke may pass over a dot only if that
          dot is already used.
        </p>
        <Grid
          label="Pad of dots"
          kind="dots"
          axes={[axis(Number(rows)), axis(Number(cols))]}
          look={look}
          takesFinger
          onPress={({ cell }) => extend([cell])}
          onDrag={(touches) => extend(touches.filter(isMet).map(({ cell }) => cell))}
        >
          {cells.length > 1 && <path class="route" d={through(cells)} />}
          {refused && cells.length > 0 && (
            <path class="route refused" d={through([...cells.slice(-1), refused.cell])} />
          )}
        </Grid>
        <p class="refusal" role="alert">
          {refused && sentence(`not allowed: ${refused.message}`)}
        </p>
        <div class="row">
          <UndoRedo earlier={earlier} />
          <button
            type="button"
            aria-disabled={cells.length === 0}
            onClick={() => edit(withPattern(question, []))}
          >
            Clear
          </button>
        </div>
        <Listed question={question} />
        <Aside question={question} />
      </section>
      <section class="card outcome" aria-label="Answer">
        <Figures question={question} cells={cells} />
        <p class="row">
          <a href={browsing("list")}>Browse the patterns</a>
          <a href={browsing("heatmap")}>Heat map</a>
          <a href={hrefOf(ask(question, "count", { by: "cells" }))}>Count by length</a>
        </p>
      </section>
      <section class="card more" aria-label="More settings">
        <h2>Rules</h2>
        <div class="fields">
          <Field
            label="Rows"
            value={rows}
            range={[1, LONGEST_SIDE]}
            onChange={(side) => resize(`${side}x${cols}`)}
          />
          <Field
            label="Columns"
            value={cols}
            range={[1, LONGEST_SIDE]}
            onChange={(side) => resize(`${rows}x${side}`)}
          />
          <FlagControl question={question} name="cells" label="Dots" hint="2 or more" />
          <FlagControl question={question} name="passing" hint="exact" />
          {flagOf(question, "steps") && <FlagControl question={question} name="steps" />}
        </div>
      </section>
    </div>
  );
}
