// A grid of cells that answers to a mouse, a finger and a keyboard.

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Cell } from "../engine/types";

/** The coordinates along a side. `null` stands for those that are not shown. */
export type Axis = (number | null)[];

/** A place within a cell, and the cell beside it that is nearest to that place. */
export interface Touch {
  cell: Cell;
  beside: Cell | undefined;
  /** How far it is from the middle, down and across, in cells. */
  offset: [number, number];
}

export interface Look {
  label: string;
  class?: string;
  content?: ComponentChildren;
}

interface Props {
  label: string;
  kind: string;
  axes: [Axis, Axis];
  look: (cell: Cell) => Look;
  onPress: (touch: Touch) => void;
  /** Takes places along the way, close enough to miss no cell. */
  onDrag?: (touches: Touch[]) => void;
  /** Whether a finger drags too. If not, it taps and scrolls. */
  takesFinger?: boolean;
  /** For Shift with an arrow key. */
  onSide?: (cell: Cell, beside: Cell) => void;
  onDigit?: (cell: Cell, digit: string) => void;
  /** Drawn in a plane in which the middle of a cell is at its column and row. */
  children?: ComponentChildren;
}

const ENDS_SHOWN = [0, 1, 2, 3, -4, -3, -2, -1];
/** A finger that moves further than so many pixels has not tapped. */
const TAP_PIXELS = 10;
const ARROWS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const TOUCHES_PER_CELL = 6;
/** The numbers of more columns would run together. */
const MOST_HEADS = 16;

/** Of a side that is too long to show whole, its ends and each place that is `marked`. */
export function axis(cells: number | null, marked: number[] = []): Axis {
  if (cells !== null) return Array.from({ length: cells }, (_, at) => at);
  const inOrder = (a: number, b: number): number => Number(a < 0) - Number(b < 0) || a - b;
  const shown = [...new Set([...ENDS_SHOWN, ...marked])].sort(inOrder);
  return shown.flatMap((at, place) =>
    place === 0 || shown[place - 1] === at - 1 ? [at] : [null, at],
  );
}

/** After an edit that is made far from it, as on a phone. */
export function showBoard(): void {
  const show = (): void => {
    const board = document.querySelector(".grid:not(.pad)") ?? document.querySelector(".outcome");
    board?.scrollIntoView({ block: "nearest" });
  };
  requestAnimationFrame(show);
}

/** The middle of a strip has no number, and a long one would not fit. */
function headOf(at: number | null): string {
  return at === null ? "" : Math.abs(at) < 1000 ? String(at) : "·";
}

export function Grid({
  label,
  kind,
  axes: [rows, cols],
  look,
  onPress,
  onDrag,
  takesFinger,
  onSide,
  onDigit,
  children,
}: Props): JSX.Element {
  const cells = useRef<HTMLDivElement>(null);
  const dragged = useRef<[number, number]>(undefined);
  const touched = useRef<PointerEvent>(undefined);
  const [wanted, setFocus] = useState<Cell>([0, 0]);
  const focus: Cell = [Math.min(wanted[0], rows.length - 1), Math.min(wanted[1], cols.length - 1)];

  const cellAt = (down: number, across: number): Cell | undefined => {
    const [row, col] = [rows[down], cols[across]];
    return typeof row === "number" && typeof col === "number" ? [row, col] : undefined;
  };
  const pointOf = (event: MouseEvent): [number, number] => {
    const { top, left, width, height } = (cells.current as HTMLElement).getBoundingClientRect();
    return [
      ((event.clientY - top) / height) * rows.length - 0.5,
      ((event.clientX - left) / width) * cols.length - 0.5,
    ];
  };
  const touchesAt = ([y, x]: [number, number]): Touch[] => {
    const [down, across] = [Math.round(y), Math.round(x)];
    const [dy, dx] = [y - down, x - across];
    const cell = cellAt(down, across);
    const beside =
      Math.abs(dy) > Math.abs(dx)
        ? cellAt(down + Math.sign(dy), across)
        : cellAt(down, across + (dx < 0 ? -1 : 1));
    return cell ? [{ cell, beside, offset: [dy, dx] }] : [];
  };

  const press = (event: PointerEvent): void => {
    if (!onDrag || event.button !== 0 || !event.isPrimary) return;
    touched.current = event.pointerType === "touch" && !takesFinger ? event : undefined;
    if (touched.current) return;
    cells.current?.setPointerCapture(event.pointerId);
    dragged.current = pointOf(event);
    touchesAt(dragged.current).forEach(onPress);
  };
  // A finger that scrolls is cancelled, and is never lifted.
  const lift = (event: PointerEvent): void => {
    const first = touched.current;
    touched.current = undefined;
    if (
      first &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < TAP_PIXELS
    )
      touchesAt(pointOf(first)).forEach(onPress);
  };
  const drag = (event: PointerEvent): void => {
    if (!dragged.current || !event.isPrimary) return;
    const [[y, x], [v, u]] = [dragged.current, pointOf(event)];
    dragged.current = [v, u];
    const steps = Math.ceil(Math.hypot(v - y, u - x) * TOUCHES_PER_CELL);
    const shares = Array.from({ length: steps }, (_, step) => (step + 1) / steps);
    onDrag?.(shares.flatMap((share) => touchesAt([y + (v - y) * share, x + (u - x) * share])));
  };
  const key = (event: KeyboardEvent, down: number, across: number): void => {
    const [step, cell] = [ARROWS[event.key], cellAt(down, across)];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const [v, u] = [down + step[0], across + step[1]];
      const beside = cellAt(v, u);
      if (!event.shiftKey)
        (cells.current?.children[v]?.children[u] as HTMLElement | undefined)?.focus();
      else if (cell && beside) onSide?.(cell, beside);
    } else if (cell && (event.key === "Enter" || (event.key === " " && !onSide))) {
      onPress({ cell, beside: cellAt(down, across + 1), offset: [0, 0] });
    } else if (cell && onDigit && /^\d$/.test(event.key)) {
      onDigit(cell, event.key);
    } else return;
    event.preventDefault();
  };
  // A screen reader's click comes with no pointer.
  const click = (event: MouseEvent, cell: Cell | undefined): void => {
    if (cell && (!onDrag || event.detail === 0))
      onPress({ cell, beside: undefined, offset: [0, 0] });
  };

  return (
    <div class={`grid ${kind}`} style={{ "--rows": rows.length, "--cols": cols.length }}>
      <div class="heads across" aria-hidden>
        {cols.map((col, at) => (
          <span>{(cols.length <= MOST_HEADS || at % 2 === 0) && headOf(col)}</span>
        ))}
      </div>
      <div class="heads down" aria-hidden>
        {rows.map((row) => (
          <span>{headOf(row)}</span>
        ))}
      </div>
      <svg viewBox={`-0.5 -0.5 ${cols.length} ${rows.length}`} aria-hidden>
        {children}
      </svg>
      <div
        ref={cells}
        role="grid"
        aria-label={label}
        class={takesFinger ? "cells draggable" : "cells"}
        onPointerDown={press}
        onPointerMove={drag}
        onPointerUp={lift}
        onLostPointerCapture={(event) =>
          event.target === cells.current && (dragged.current = undefined)
        }
      >
        {rows.map((row, down) => (
          <div role="row">
            {cols.map((_, across) => {
              const cell = cellAt(down, across);
              const own: Look = cell
                ? look(cell)
                : { label: "more cells", class: "gap", content: row === null ? "⋮" : "⋯" };
              return (
                <div
                  role="gridcell"
                  class={own.class}
                  data-cell={cell?.join()}
                  aria-label={cell ? `${cell.join()} ${own.label}` : own.label}
                  tabIndex={down === focus[0] && across === focus[1] ? 0 : -1}
                  onFocus={() => setFocus([down, across])}
                  onKeyDown={(event) => key(event, down, across)}
                  onClick={(event) => click(event, cell)}
                >
                  {own.content}
                </div>
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}
