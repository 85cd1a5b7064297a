// A graph, and the tools that mark it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useEdit } from "../../document";
import { isMark, isOn, ON_EDGES } from "../../document/aside";
import { useJob } from "../../engine/job";
import type { Cell, Graph } from "../../engine/types";
import { Choices } from "../../parts/controls";
import { counted, LABELS } from "../../parts/words";
import { bare, takes, write } from "../../question";
import type { ViewProps } from "../view";
import { TOOLS } from "./editor";
import { marked } from "./marks";

/** Room for the signs on the outermost vertices. */
const MARGIN = 14;

export function GraphEditor({ question }: ViewProps): JSX.Element | null {
  const edit = useEdit();
  const job = useJob({ op: "graph", line: write({ ...bare(question), family: "subgraphs" }) });
  const isOffered = (name: string): boolean =>
    takes(question.family, name) && !["clue", "one-way"].includes(name);
  const tools = Object.keys(TOOLS).filter(isOffered);
  const [wanted, setTool] = useState("from");
  const tool = tools.includes(wanted)
    ? wanted
    : (tools.find((own) => own === "connect") ?? "block");
  const graph = job.value;
  if (!graph)
    return job.state === "done" ? <p class="note">This graph is too large to draw.</p> : null;

  const cellsOf = (vertices: number[]): Cell[] => vertices.map((vertex) => [0, vertex]);
  const marksOn = (vertices: number[], isArc = false): string[] =>
    question.flags
      .filter((flag) => isMark(flag) && isOn(flag, cellsOf(vertices)))
      .filter(({ at }) => !isArc || at?.[0]?.[1] === vertices[0])
      .map(({ name }) => name);
  const control = (vertices: number[], marks: string[]) => {
    const names = vertices.map((vertex) => graph.vertices[vertex]?.name);
    const label = [names.join(" to "), ...marks.map((name) => LABELS[name])].join(", ");
    const isLive = ON_EDGES.includes(tool) === vertices.length > 1;
    const mark = { name: tool, value: names.join(":"), at: cellsOf(vertices) };
    const toggle = () => edit(marked(question, mark, !marks.includes(tool)));
    const onKeyDown = (event: KeyboardEvent) => event.key === "Enter" && toggle();
    return isLive
      ? { role: "button" as const, tabindex: 0, "aria-label": label, onClick: toggle, onKeyDown }
      : {};
  };
  const edge = ({ ends, arrow }: Graph["edges"][number]): JSX.Element => {
    const marks = marksOn(ends, arrow !== null);
    const line = `M${ends.map((end) => graph.vertices[end]?.at).join("L")}`;
    return (
      <g class={`edge ${marks.join(" ")}`} {...control(ends, marks)}>
        <path d={line} />
        {arrow && <path class="arrow" d={arrow} />}
        <path class="reach" d={arrow ?? line} />
      </g>
    );
  };
  const vertex = (
    { shown, at: [x, y], half }: Graph["vertices"][number],
    place: number,
  ): JSX.Element => {
    const marks = marksOn([place]);
    return (
      <g class={`vertex ${marks.join(" ")}`} {...control([place], marks)}>
        <rect x={x - half} y={y - 11} width={2 * half} height={22} rx={11} />
        <text x={x} y={y + 4}>
          {shown}
        </text>
        <text class="sign" x={x} y={y - 14}>
          {marks.map((name) => TOOLS[name]?.sign).join("")}
        </text>
      </g>
    );
  };
  const [width, height] = graph.size.map((side) => side + 2 * MARGIN) as [number, number];
  const hasArcs = graph.edges.some(({ arrow }) => arrow);
  return (
    <>
      <Choices
        label="Tool"
        kind="tools"
        choices={tools.map((name) => [name, LABELS[name]])}
        chosen={tool}
        onChoose={setTool}
      />
      <div class="graph">
        <svg
          role="group"
          aria-label="Graph"
          viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
          style={{ minWidth: `${width / 2}px`, maxWidth: `${width * 1.5}px` }}
        >
          {graph.edges.map(edge)}
          {graph.vertices.map(vertex)}
        </svg>
      </div>
      <p class="note">
        {graph.vertices.length} {graph.vertices.length === 1 ? "vertex" : "vertices"} and{" "}
        {counted(graph.edges.length, hasArcs ? "arc" : "edge")}. Click{" "}
        {!ON_EDGES.includes(tool) ? "a vertex" : hasArcs ? "an arrow" : "an edge"} to mark it.
      </p>
    </>
  );
}
