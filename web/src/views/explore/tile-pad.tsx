// A small grid on which a tile is drawn.

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Cell } from "../../engine/types";
import { axis, Grid, type Touch } from "../../parts/grid";
import { same } from "../../question";

const SIDE = axis(6);

/** As the flag takes it, without the empty rows and columns round it. */
function pictureOf(cells: Cell[]): string {
  const span = (own: 0 | 1): number[] => {
    const all = cells.map((cell) => cell[own]);
    const first = Math.min(...all);
    return Array.from({ length: Math.max(...all) - first + 1 }, (_, at) => first + at);
  };
  const sign = (cell: Cell): string => (cells.some((own) => same(own, cell)) ? "#" : ".");
  const line = (row: number): string =>
    span(1)
      .map((col) => sign([row, col]))
      .join("");
  return span(0).map(line).join("/");
}

interface Props {
  onAdd: (tile: string) => void;
  /** Shown below its buttons. */
  children: ComponentChildren;
}

export function TilePad({ onAdd, children }: Props): JSX.Element {
  const [cells, setCells] = useState<Cell[]>([]);
  /** Whether this press fills cells or empties them. */
  const fills = useRef(true);
  const has = (cell: Cell): boolean => cells.some((own) => same(own, cell));
  const paint = (touches: Touch[]): void => {
    const step = (all: Cell[], { cell }: Touch): Cell[] => {
      const others = all.filter((own) => !same(own, cell));
      return fills.current ? [...others, cell] : others;
    };
    setCells((before) => touches.reduce(step, before));
  };
  const press = (touch: Touch): void => {
    fills.current = !has(touch.cell);
    paint([touch]);
  };
  const isEmpty = cells.length === 0;
  const add = (): void => {
    if (!isEmpty) onAdd(pictureOf(cells));
    setCells([]);
  };
  return (
    <div class="drawing">
      <Grid
        label="New tile"
        kind="squares pad"
        axes={[SIDE, SIDE]}
        look={(cell) => (has(cell) ? { label: "filled", class: "filled" } : { label: "empty" })}
        onPress={press}
        onDrag={paint}
        takesFinger
      />
      <div class="fields">
        <button type="button" class="primary" aria-disabled={isEmpty} onClick={add}>
          Add this tile
        </button>
        <button type="button" aria-disabled={isEmpty} onClick={() => setCells([])}>
          Erase
        </button>
        {children}
      </div>
    </div>
  );
}
