// A tile as a picture of each of its shapes.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { atOnce } from "../engine";
import type { Cell } from "../engine/types";

/** All the hexominoes, while they may be turned over. */
const MOST_SHAPES = 35;
/** A longer shape is drawn with smaller cells. */
const LONGEST = 6;

function Outline({ cells }: { cells: Cell[] }): JSX.Element {
  const side = (axis: 0 | 1): number => Math.max(...cells.map((cell) => cell[axis])) + 1;
  const [rows, cols] = [side(0), side(1)];
  const scale = Math.min(1, LONGEST / Math.max(rows, cols));
  return (
    <svg viewBox={`0 0 ${cols} ${rows}`} style={{ "--rows": rows * scale, "--cols": cols * scale }}>
      <path d={cells.map(([row, col]) => `M${col} ${row}h1v1h-1z`).join("")} />
    </svg>
  );
}

export function TilePicture({ tile, turns }: { tile: string; turns?: string }): JSX.Element {
  const shapes = useMemo(() => atOnce({ op: "shapes", tile, turns }).value, [tile, turns]);
  const { outlines = [], isEndless = false } = shapes ?? {};
  const more = outlines.length - MOST_SHAPES;
  return (
    <span class="shapes" aria-hidden>
      {outlines.slice(0, MOST_SHAPES).map((cells) => (
        <Outline cells={cells} />
      ))}
      {isEndless ? "…" : more > 0 && `and ${more} more`}
    </span>
  );
}
