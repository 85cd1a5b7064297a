// Undo and Redo, as buttons and as keys.

import type { JSX } from "preact";
import { useDocument } from "../document";
import type { Question } from "../engine/types";
import { useKeys } from "./keys";

/** `earlier` is the question before the last move of a game or a pattern, if there has been one. */
export function UndoRedo({ earlier }: { earlier?: Question }): JSX.Element {
  const page = useDocument();
  const [undo, redo] = [() => page.undo(earlier), () => page.redo()];
  useKeys({
    "Ctrl+z": undo,
    "Ctrl+Shift+z": redo,
    "Ctrl+y": redo,
    ...(earlier && { u: undo, Backspace: undo }),
  });
  return (
    <>
      <button type="button" aria-disabled={!earlier && !page.canUndo()} onClick={undo}>
        Undo
      </button>
      <button type="button" aria-disabled={!page.canRedo()} onClick={redo}>
        Redo
      </button>
    </>
  );
}
