// The board, and the tools that mark it.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useEdit } from "../../document";
import { isClue, isMark, isOn, ON_EDGES, placed } from "../../document/aside";
import type { Cell, Flag, Question, Reading, Sketch } from "../../engine/types";
import { Choices } from "../../parts/controls";
import { axis, Grid, type Look, type Touch } from "../../parts/grid";
import { UndoRedo } from "../../parts/undo";
import { LABELS } from "../../parts/words";
import { named, namesClue, takes } from "../../question";
import { ClueNumber } from "./clue";
import { editable, marked, markOn, unmarked } from "./marks";

export const TOOLS: Record<string, { sign?: string; help: string }> = {
  block: { help: "Click or drag over cells to block them, or to open them again." },
  wall: { help: "Click or drag along the lines between cells." },
  from: { sign: "S", help: "Click the cell where a route starts." },
  to: { sign: "E", help: "Click the cell where a route ends." },
  via: { sign: "!", help: "Click the cells that must be visited." },
  optional: { sign: "?", help: "Click the cells that may be skipped." },
  use: { help: "Click between two cells that a solution must join." },
  connect: { sign: "◆", help: "Click the cells that must be connected." },
  "one-way": { help: "Click a cell near the side that an edge may only leave it by." },
  clue: { help: "Click cells to give them this number, or to take it off again." },
};

/** A drag takes an edge only near its middle, so that it leaves those that it merely passes. */
function isMidEdge({ offset }: Touch): boolean {
  const [near, far] = offset.map(Math.abs).sort() as [number, number];
  return near < 0.13 && far > 0.3;
}

export function Editor({ question, sketch }: { question: Reading; sketch: Sketch }): JSX.Element {
  const edit = useEdit();
  const tools = Object.keys(TOOLS).filter((name) => takes(question.family, name));
  const [wanted, setTool] = useState("block");
  const tool = tools.includes(wanted) ? wanted : "block";
  const [number, setNumber] = useState("1");
  /** Whether this press sets marks or clears them, and whether it has changed one yet. */
  const stroke = useRef({ sets: true, hasBegun: false });
  const onMap = sketch.clues.map(({ at, text }): Flag => ({ name: "clue", at: [at], text }));
  // Clues may be placed before the rule that reads them is written.
  const isIdle = tool === "clue" && !question.flags.some(namesClue);
  const idle = isIdle ? placed(question, question.kept?.filter(isClue) ?? []) : [];
  const marks = [...sketch.marks, ...onMap, ...question.flags, ...idle].filter(
    (flag) => flag.name in TOOLS && flag.at,
  );
  const along = (own: 0 | 1): number[] =>
    marks.flatMap(({ at }) => at?.map((cell) => cell[own]) ?? []);
  const [rows, cols] = [axis(sketch.shown[0], along(0)), axis(sketch.shown[1], along(1))];
  const has = (name: string, cells: Cell[], text?: string): boolean =>
    marks.some((flag) => flag.name === name && flag.text === text && isOn(flag, cells));

  const apply = (name: string, places: Cell[][], text?: string): void => {
    const { sets, hasBegun } = stroke.current;
    // The middle of a strip has no number to set a mark by.
    const isNamed = (cells: Cell[]): boolean => !sets || cells.flat().every(Number.isSafeInteger);
    const changed = places.filter((cells) => has(name, cells, text) !== sets && isNamed(cells));
    if (changed.length === 0) return;
    const mark = (own: Question, cells: Cell[]): Question =>
      marked(own, { ...markOn(name, cells, sketch), text }, sets);
    edit(changed.reduce(mark, editable(question)), hasBegun);
    stroke.current.hasBegun = true;
  };
  const toggle = (name: string, places: Cell[][], text?: string): void => {
    stroke.current = { sets: !places.some((cells) => has(name, cells, text)), hasBegun: false };
    apply(name, places, text);
  };
  const text = tool === "clue" ? number : undefined;
  const digit = (cell: Cell, typed: string): void => {
    setNumber(typed);
    toggle("clue", [[cell]], typed);
  };
  const isOnEdges = ON_EDGES.includes(tool);
  const placesOf = ({ cell, beside }: Touch): Cell[][] => {
    if (!isOnEdges) return [[cell]];
    return beside && !has("block", [cell]) && !has("block", [beside]) ? [[cell, beside]] : [];
  };
  const drag = (touches: Touch[]): void => {
    const taken = isOnEdges ? touches.filter(isMidEdge) : touches;
    apply(tool, (["from", "to"].includes(tool) ? taken.slice(-1) : taken).flatMap(placesOf), text);
  };
  const side = (cell: Cell, beside: Cell): void => {
    if (tools.includes("wall")) toggle(isOnEdges ? tool : "wall", [[cell, beside]]);
  };

  const onCells = new Map<string | undefined, Set<string>>();
  for (const { name, at } of marks.filter((flag) => flag.at?.length === 1 && !isClue(flag)))
    onCells.set(at?.join(), (onCells.get(at?.join()) ?? new Set<string>()).add(name));
  const clues = new Map(marks.filter(isClue).map(({ at, text }) => [at?.join(), text]));
  const look = (cell: Cell): Look => {
    const [names, clue] = [[...(onCells.get(named(cell)) ?? [])], clues.get(named(cell))];
    const sign = [clue, ...names.map((name) => TOOLS[name]?.sign)].join("");
    return {
      label: [clue, ...names.map((name) => LABELS[name])].join(" ").trim() || "open",
      class: clue ? (isIdle ? "clue idle" : "clue") : names.join(" "),
      content: sign && <b>{sign}</b>,
    };
  };
  const edge = ({ name, at }: Flag): JSX.Element | null => {
    const [a, b] = (at ?? []).map(([row, col]): Cell => [cols.indexOf(col), rows.indexOf(row)]);
    if (!a || !b || [...a, ...b].includes(-1)) return null;
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    if (name === "one-way" && Math.abs(dx) + Math.abs(dy) === 1) {
      const tail = `M${a[0] + 0.4 * dx - 0.16 * dy} ${a[1] + 0.4 * dy + 0.16 * dx}`;
      const barbs = [1, -1].map(
        (way) => `l${0.2 * way * dx + 0.16 * dy} ${0.2 * way * dy - 0.16 * dx}`,
      );
      return <path class="route" d={tail + barbs.join("")} />;
    }
    if (name === "use" || Math.abs(dx) + Math.abs(dy) > 1)
      return <path class={`${name} along`} d={`M${a}L${b}`} />;
    return <path class="wall" d={`M${a[0] + (dx - dy) / 2} ${a[1] + (dy - dx) / 2}l${dy} ${dx}`} />;
  };
  const isClear = marks.length === 0 && !question.kept?.some(isMark);

  return (
    <>
      <Choices
        label="Tool"
        kind="tools"
        choices={tools.map((name) => [name, LABELS[name]])}
        chosen={tool}
        onChoose={setTool}
      />
      {tool === "clue" && <ClueNumber number={number} onChange={setNumber} />}
      <Grid
        label="Board"
        kind="squares"
        axes={[rows, cols]}
        look={look}
        onPress={(touch) => toggle(tool, placesOf(touch), text)}
        onDrag={drag}
        onSide={side}
        onDigit={tool === "clue" ? digit : undefined}
      >
        {marks.map(edge)}
      </Grid>
      <div class="row">
        <UndoRedo />
        <button type="button" aria-disabled={isClear} onClick={() => edit(unmarked(question))}>
          Clear
        </button>
      </div>
      <p class="note">
        {TOOLS[tool]?.help}
        {isIdle && " They count once a rule names clue."}
        <span class="keys">
          {" "}
          Keys: arrows move, Enter marks
          {tool === "clue" && ", a digit is a clue"}
          {tools.includes("wall") && ", Shift with an arrow draws a wall"}, Ctrl+Z undoes.
        </span>
      </p>
    </>
  );
}
