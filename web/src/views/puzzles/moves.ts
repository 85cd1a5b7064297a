// A player's moves, as `--moves-made` writes them.

import type { Cell } from "../../engine/types";
import { named } from "../../question";

export interface Move {
  kind: "line" | "cross" | "number";
  cells: [Cell, Cell];
  number?: string;
}

const MOVE = /^(\d+),(\d+)(?:([:x])(\d+),(\d+)|=(\d+))$/;

export function moveOf(text: string): Move | undefined {
  const [whole, row, col, sign, toRow = row, toCol = col, number] = MOVE.exec(text) ?? [];
  if (!whole) return undefined;
  const cells: [Cell, Cell] = [
    [Number(row), Number(col)],
    [Number(toRow), Number(toCol)],
  ];
  return { kind: number ? "number" : sign === ":" ? "line" : "cross", cells, number };
}

export function edgeMove(a: Cell, b: Cell, sign: ":" | "x"): string {
  const inOrder = a[0] < b[0] || (a[0] === b[0] && a[1] < b[1]);
  return (inOrder ? [a, b] : [b, a]).map(named).join(sign);
}

/** The edge or the cell that it is written on. */
function placeOf(move: string): string {
  return move.replace("x", ":").replace(/=.*/, "");
}

export function without(moves: string[], move: string): string[] {
  return moves.filter((own) => placeOf(own) !== placeOf(move));
}

/** Each takes the place of what stood there. */
export function withMoves(moves: string[], added: string[]): string[] {
  return added.reduce(
    (all, move) => (all.includes(move) ? all : [...without(all, move), move]),
    moves,
  );
}
