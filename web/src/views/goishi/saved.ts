// Games in the browser's storage. docs/web.md has the format, which every later release must read.

import type { Cell } from "../../engine/types";
import { gameOf, SHIPPED } from "./collection";

const GAME = "gridcount.v1.game ";
const LAST = "gridcount.v1.last";

export interface Saved {
  picks: Cell[];
  solved: boolean;
}

/** Stands in where the browser's storage is closed or full. */
const unsaved = new Map<string, string>();

function get(key: string): string | null {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

function put(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** The picks may be any values, and are for the engine to check. */
export function savedGame(name: string): Saved {
  try {
    const { picks, solved } = JSON.parse(get(GAME + name) ?? "{}") as Partial<Saved>;
    return { picks: Array.isArray(picks) ? picks : [], solved: solved === true };
  } catch {
    return { picks: [], solved: false };
  }
}

export function saveGame(name: string, game: Saved, line: string): void {
  put(GAME + name, JSON.stringify(game));
  put(LAST, line);
}

export function lastGame(): string {
  return get(LAST) ?? gameOf(SHIPPED[0]?.url);
}
