// The board, and the tools that mark it.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Cell, Flag, Reading, Sketch } from "../../engine/types";
import { Choices, takes } from "../../parts/controls";
import { axis, Grid, type Look, type Touch } from "../../parts/grid";
import { named } from "../../question";
import { useEdit } from "../view";
import { editable, isOn, marked, restarted, unmarked } from "./marks";

const TOOLS: Record<string, { name: string; sign?: string; help: string }> = {
  block: { name: "Block", help: "Click or drag over cells to block them, or to open them again." },
  wall: { name: "Wall", help: "Click or drag along the lines between cells." },
  from: { name: "Start", sign: "S", help: "Click the cell where a route starts." },
  to: { name: "End", sign: "E", help: "Click the cell where a route ends." },
  via: { name: "Visit", sign: "!", help: "Click the cells that must be visited." },
  optional: { name: "Optional", sign: "?", help: "Click the cells that may be skipped." },
  use: { name: "Use edge", help: "Click between two cells that a solution must join." },
};
const ON_EDGES = ["wall", "use"];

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
  const sets = useRef(true);
  const [rows, cols] = [axis(sketch.shown[0]), axis(sketch.shown[1])];
  const last: Cell = [rows.at(-1) ?? 0, cols.at(-1) ?? 0];
  const marks = [...sketch.marks, ...question.flags].filter(
    (flag) => flag.name in TOOLS && flag.at,
  );
  const has = (name: string, cells: Cell[]): boolean =>
    marks.some((flag) => flag.name === name && isOn(flag, cells));

  const apply = (name: string, places: Cell[][]): void => {
    const changed = places.filter((cells) => has(name, cells) !== sets.current);
    if (changed.length === 0) return;
    edit(
      restarted(
        changed.reduce(
          (own, cells) => marked(own, name, cells, sets.current, last),
          editable(question),
        ),
      ),
    );
  };
  const toggle = (name: string, places: Cell[][]): void => {
    sets.current = !places.some((cells) => has(name, cells));
    apply(name, places);
  };
  const isOnEdges = ON_EDGES.includes(tool);
  const placesOf = ({ cell, beside }: Touch): Cell[][] => {
    if (!isOnEdges) return [[cell]];
    return beside && !has("block", [cell]) && !has("block", [beside]) ? [[cell, beside]] : [];
  };
  const drag = (touches: Touch[]): void => {
    const taken = isOnEdges ? touches.filter(isMidEdge) : touches;
    apply(tool, (["from", "to"].includes(tool) ? taken.slice(-1) : taken).flatMap(placesOf));
  };
  const side = (cell: Cell, beside: Cell): void => {
    if (tools.includes("wall")) toggle(isOnEdges ? tool : "wall", [[cell, beside]]);
  };

  const onCells = new Map(
    marks.filter(({ at }) => at?.length === 1).map(({ name, at }) => [at?.join(), name]),
  );
  const clues = new Map(sketch.clues.map(({ at, text }) => [named(at), text]));
  const look = (cell: Cell): Look => {
    const [name, clue] = [onCells.get(named(cell)), clues.get(named(cell))];
    const sign = clue ?? (name && TOOLS[name]?.sign);
    return {
      label: clue ?? (name && TOOLS[name]?.name) ?? "open",
      class: clue ? "clue" : name,
      content: sign && <b>{sign}</b>,
    };
  };
  const edge = ({ name, at }: Flag): JSX.Element | null => {
    const [a, b] = (at ?? []).map(([row, col]): Cell => [cols.indexOf(col), rows.indexOf(row)]);
    if (!a || !b || [...a, ...b].includes(-1)) return null;
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    if (name === "use" || Math.abs(dx) + Math.abs(dy) > 1)
      return <path class={`${name} along`} d={`M${a}L${b}`} />;
    return <path class="wall" d={`M${a[0] + (dx - dy) / 2} ${a[1] + (dy - dx) / 2}l${dy} ${dx}`} />;
  };

  return (
    <>
      <Choices
        label="Tool"
        kind="tools"
        choices={tools.map((name) => [name, TOOLS[name]?.name])}
        chosen={tool}
        onChoose={setTool}
      />
      <Grid
        label="Board"
        kind="squares"
        axes={[rows, cols]}
        look={look}
        onPress={(touch) => toggle(tool, placesOf(touch))}
        onDrag={drag}
        onSide={side}
      >
        {marks.map(edge)}
      </Grid>
      <div class="row apart">
        <p class="note">
          {TOOLS[tool]?.help}
          <span class="keys">
            {" "}
            Keys: arrows move, Enter marks
            {tools.includes("wall") && ", Shift with an arrow draws a wall"}.
          </span>
        </p>
        <button
          type="button"
          disabled={marks.length === 0}
          onClick={() => edit(restarted(unmarked(question)))}
        >
          Clear
        </button>
      </div>
    </>
  );
}
