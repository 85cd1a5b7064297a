// A setter's view: at each edit, whether the puzzle is unique, and what is forced.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useEdit } from "../../document";
import { type Job, printed, useCommand } from "../../engine/job";
import type { Cell, Pencil, Question } from "../../engine/types";
import { Choices, Copy, Field, Refusal } from "../../parts/controls";
import type { Touch } from "../../parts/grid";
import { Result } from "../../parts/result";
import { UndoRedo } from "../../parts/undo";
import { sentence } from "../../parts/words";
import { ask, named, write } from "../../question";
import type { ViewProps } from "../view";
import { Board } from "./board";
import { edgeMove } from "./moves";
import { Picker } from "./picker";
import {
  blank,
  GENRES,
  hasNumbers,
  isLoop,
  LONGEST_SIDE,
  questionFor,
  resized,
  withClue,
} from "./puzzle";

interface Fix {
  kind: "clue" | "pair" | "wall" | "line";
  cells: [Cell, Cell?];
  clue?: string;
}

/** What `solve --json` prints. */
interface Solved {
  solution: { cells?: Cell[]; edges?: [Cell, Cell][] } | null;
  unique: boolean | null;
  reason: string | null;
  answers?: string | null;
  shared?: string[];
  shared_complete?: boolean;
  fixes?: Fix[];
  fixes_complete?: boolean;
  conflict?: { cell: Cell; clue: string }[];
}

const SHOWN_FIXES = 12;
const PEARLS: Record<string, string> = { w: "○", b: "●" };

function movesOf({ solution }: Solved, family: string): string[] {
  const cells = solution?.cells ?? [];
  if (hasNumbers(family)) return cells.map((cell, at) => `${named(cell)}=${at + 1}`);
  const next = isLoop(family) ? [...cells.slice(1), ...cells.slice(0, 1)] : cells.slice(1);
  const edges = solution?.edges ?? next.map((cell, at): [Cell, Cell] => [cells[at] ?? cell, cell]);
  return edges.map(([a, b]) => edgeMove(a, b, ":"));
}

/** The least number that the puzzle still has a use for. */
function nextLabel(family: string, { cells }: Pencil): string {
  const times = (label: number): number =>
    cells.flat().filter((own) => own === String(label)).length;
  let label = 1;
  while (times(label) >= (family === "numberlink" ? 2 : 1)) label++;
  return String(label);
}

/** `undefined` if a map has no way to hold it. */
function mended(
  family: string,
  pencil: Pencil,
  { kind, cells: [a, b], clue }: Fix,
): Pencil | undefined {
  if (clue) return withClue(pencil, a, clue);
  if (!b || kind === "line") return undefined;
  const label = nextLabel(family, pencil);
  return kind === "pair"
    ? withClue(withClue(pencil, a, label), b, label)
    : { ...pencil, walls: [...pencil.walls, [a, b]] };
}

function verdictOf({ solution, unique, answers }: Solved): string {
  if (!solution) return "No answer";
  return unique ? "Unique" : `Not unique: ${answers ?? "many"} answers`;
}

function Graded({ question }: { question: Question }): JSX.Element {
  const line = write(ask(question, "grade", { json: true }));
  const job = useCommand(line);
  return (
    <Result job={job} command={line}>
      <p>
        Its grade is <b>{printed<{ grade: string }>(job)?.grade}</b>.
      </p>
    </Result>
  );
}

function isLate({ fault }: Job): boolean {
  return fault?.kind === "OutOfTime";
}

export function Editor({ question, pencil }: ViewProps & { pencil: Pencil }): JSX.Element {
  const [edit, { family }] = [useEdit(), question];
  const [tool, setTool] = useState("clue");
  const [typed, setTyped] = useState("");
  const [refusal, setRefusal] = useState<{ of: Question; message?: string }>();
  const change = (to: Pencil): void =>
    setRefusal({ of: question, message: edit(questionFor("grade", family, to)) });
  const [rows, cols, cycle] = [
    pencil.cells.length,
    pencil.cells[0]?.length ?? 0,
    GENRES[family]?.clues,
  ];

  const line = write(ask(question, "solve", { json: true }));
  const job = useCommand(line);
  const solved = printed<Solved>(job);
  const { shared, fixes = [], conflict = [] } = solved ?? {};

  const put = (cell: Cell, clue: string): void =>
    change(withClue(pencil, cell, pencil.cells[cell[0]]?.[cell[1]] === clue ? "" : clue));
  const press = ({ cell }: Touch): void => {
    const old = pencil.cells[cell[0]]?.[cell[1]] ?? "";
    if (tool !== "clue") return put(cell, tool);
    put(
      cell,
      cycle ? (cycle[cycle.indexOf(old) + 1] ?? old) : old || typed || nextLabel(family, pencil),
    );
    if (!old) setTyped("");
  };
  const tools: [string, string][] = cycle
    ? [
        ["clue", "Each in turn"],
        ...cycle.map((clue): [string, string] => [clue, PEARLS[clue] ?? clue]),
      ]
    : [
        ["clue", "Clue"],
        ["#", "Block"],
      ];
  const side = (
    label: string,
    cells: number,
    sides: (to: number) => [number, number],
  ): JSX.Element => (
    <Field
      label={label}
      value={String(cells)}
      range={[1, LONGEST_SIDE]}
      onChange={(to) => change(resized(pencil, ...sides(Number(to))))}
    />
  );
  const fixing = (fix: Fix): JSX.Element => {
    const to = mended(family, pencil, fix);
    const words = `${fix.clue ? (PEARLS[fix.clue] ?? fix.clue) : fix.kind} at ${fix.cells.join(fix.kind === "pair" ? " and " : ":")}`;
    return to ? (
      <button type="button" onClick={() => change(to)}>
        {words}
      </button>
    ) : (
      <span>given {words} </span>
    );
  };

  return (
    <div class="workbench game">
      <section class="card board" aria-label="Puzzle">
        <div class="fields">
          {side("Rows", rows, (to) => [to, cols])}
          {side("Columns", cols, (to) => [rows, to])}
          {!cycle && (
            <Field
              label="Next clue"
              value={typed}
              hint={nextLabel(family, pencil)}
              onChange={(own) => setTyped(own)}
            />
          )}
        </div>
        {cycle?.length !== 1 && (
          <Choices label="Tool" kind="tools" choices={tools} chosen={tool} onChoose={setTool} />
        )}
        <Board
          {...{ family, pencil }}
          marks={{ forced: solved?.unique ? movesOf(solved, family) : shared }}
          shown={{ conflicting: conflict.map(({ cell }) => cell) }}
          onPress={press}
          onDigit={(cell, digit) => cycle?.includes(digit) && put(cell, digit)}
        />
        <Refusal message={refusal?.of === question ? refusal.message : undefined} />
        <div class="fields">
          <UndoRedo />
          <button type="button" onClick={() => change(blank(rows, cols))}>
            Clear
          </button>
          {pencil.link && <Copy text={pencil.link} label="Copy puzz.link URL" />}
        </div>
      </section>
      <section class="card outcome" aria-label="Verdict and puzzles">
        <h1>{GENRES[family]?.title}</h1>
        {isLate(job) ? (
          <p class="fault none" role="alert">
            It could not be decided in a minute whether this has just one answer. In a terminal, the
            same command prints an answer first, and takes a longer <code>--time</code>.
          </p>
        ) : (
          <Result
            job={job}
            command={line}
            isAnswer
            isPartial
            glance={solved ? verdictOf(solved) : ""}
          >
            {solved && (
              <p class={solved.unique ? "standing solved" : "standing"}>{verdictOf(solved)}</p>
            )}
            {solved?.reason && <p>{sentence(solved.reason)}</p>}
            {conflict.length > 0 && (
              <p>
                The marked clues have none even by themselves:{" "}
                {conflict.map(({ cell }) => named(cell)).join(" and ")}.
              </p>
            )}
            {solved?.solution && shared && (
              <p>
                {solved.shared_complete
                  ? "The board shows what all of them share. "
                  : "The board shows what is proved to be in all of them. "}
                {fixes.length > 0
                  ? "Any one of these makes it unique:"
                  : `No one clue ${solved.fixes_complete ? "makes" : "was found to make"} it unique.`}
              </p>
            )}
            <div class="row">{fixes.slice(0, SHOWN_FIXES).map(fixing)}</div>
          </Result>
        )}
        {solved?.unique && <Graded question={question} />}
        <Picker family={family} verb="grade" />
      </section>
    </div>
  );
}
