// A game of a pencil puzzle in the browser's storage. docs/web.md has the format.

import { useState } from "preact/hooks";
import { getObject, put } from "../../document/storage";
import type { Pencil } from "../../engine/types";
import { moveOf } from "./moves";

const GAME = "gridcount.v1.puzzle ";
/** So many steps can be undone. */
const MOST_STEPS = 200;

export interface Game {
  moves: string[];
  /** With `joinsLast`, it is undone together with the change before it. */
  change: (moves: string[], joinsLast?: boolean) => void;
  /** Each is absent if there is nothing to do. */
  undo?: () => void;
  redo?: () => void;
}

interface Steps {
  before: string[][];
  after: string[][];
}

/** The same however the puzzle was written. */
export function nameOf(family: string, { cells, walls, fills }: Pencil): string {
  const rows = cells.map((row) => row.join()).join("/");
  return [family, rows, ...walls.map((wall) => wall.join(":")), fills ? "fill" : ""]
    .join(" ")
    .trim();
}

export function savedMoves(name: string): string[] {
  const { moves } = getObject(GAME + name);
  return Array.isArray(moves) ? moves.filter((own) => typeof own === "string" && moveOf(own)) : [];
}

/** The moves are always those that are saved, so that play in another tab is never written over unseen. */
export function useGame(name: string): Game {
  const [{ before, after }, setSteps] = useState<Steps>({ before: [], after: [] });
  const moves = savedMoves(name);
  const go = (to: string[], steps: (old: Steps) => Steps): void => {
    put(GAME + name, JSON.stringify({ moves: to }));
    setSteps(steps);
  };
  const change = (to: string[], joinsLast = false): void => {
    const now = savedMoves(name);
    if (to.join() === now.join()) return;
    go(to, (old) => ({
      before: joinsLast ? old.before : [...old.before, now].slice(-MOST_STEPS),
      after: [],
    }));
  };
  // After a reload, the moves themselves are the steps.
  const [earlier, later] = [
    before.at(-1) ?? (moves.length > 0 ? moves.slice(0, -1) : undefined),
    after.at(-1),
  ];
  return {
    moves,
    change,
    undo:
      earlier &&
      (() => go(earlier, () => ({ before: before.slice(0, -1), after: [...after, moves] }))),
    redo:
      later && (() => go(later, () => ({ before: [...before, moves], after: after.slice(0, -1) }))),
  };
}
