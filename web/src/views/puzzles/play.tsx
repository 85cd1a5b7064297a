// A game: lines by dragging or tapping, or numbers, with hints and undo.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { atOnce } from "../../engine";
import { printed, useCommand } from "../../engine/job";
import type { Cell, Pencil } from "../../engine/types";
import { Choices, Field } from "../../parts/controls";
import type { Touch } from "../../parts/grid";
import { useKeys } from "../../parts/keys";
import { Result } from "../../parts/result";
import { inPlainWords } from "../../parts/words";
import { ask, named, same, write } from "../../question";
import type { ViewProps } from "../view";
import { Board } from "./board";
import { nameOf, savedMoves, useGame } from "./game";
import { edgeMove, moveOf, withMoves, without } from "./moves";
import { Picker } from "./picker";
import { GENRES, hasNumbers } from "./puzzle";

interface Hint {
  grade: string | null;
  moves: string[];
  reason: string[];
  wrong_at: number | null;
}

/** A press nearer to the middle of a cell than this, in cells, is at no edge. A drag must come as near. */
const MIDDLE = 0.28;

export function Play({ question, pencil }: ViewProps & { pencil: Pencil }): JSX.Element {
  const { family } = question;
  const name = nameOf(family, pencil);
  const { moves, change, undo, redo } = useGame(name);
  const [sign, setSign] = useState<":" | "x">(":");
  const [wanted, setNumber] = useState(1);
  const [hintedAt, setHintedAt] = useState<string>();
  const stroke = useRef<{ at: Cell; erases?: boolean; hasBegun: boolean }>(undefined);
  const [line, made] = [write(ask(question, "count")), moves.join(" ")];
  const { value: isWon, fault } = atOnce({ op: "won", line, moves: made });

  const hinting =
    hintedAt === made ? write(ask(question, "hint", { "moves-made": made, json: true })) : null;
  const job = useCommand(hinting);
  const hint = printed<Hint>(job);
  const wrong = hint?.wrong_at ? moves.slice(hint.wrong_at - 1, hint.wrong_at) : [];
  useKeys({
    h: () => setHintedAt(made),
    x: () => setSign(sign === ":" ? "x" : ":"),
    u: undo,
    "Ctrl+z": undo,
    "Ctrl+Shift+z": redo,
    "Ctrl+y": redo,
  });

  const cells = pencil.cells.flat().filter((clue) => clue !== "#");
  const used = new Set([...cells, ...moves.map((own) => moveOf(own)?.number)]);
  const unused = cells.map((_, at) => at + 1).filter((own) => !used.has(String(own)));
  const number = unused.find((own) => own >= wanted) ?? unused[0];
  const fillIn = ({ cell }: Touch): void => {
    const [clue, others] = [pencil.cells[cell[0]]?.[cell[1]], without(moves, `${named(cell)}=`)];
    if (clue) return setNumber(Number(clue) || wanted);
    if (others.length < moves.length) return change(others);
    if (number === undefined) return;
    change([...moves, `${named(cell)}=${number}`]);
    setNumber(number + 1);
  };

  /** A stroke draws or erases throughout, as its first edge decides. */
  const mark = (a: Cell, b: Cell): void => {
    const [move, now, own] = [edgeMove(a, b, sign), savedMoves(name), stroke.current];
    if (atOnce({ op: "won", line, moves: move }).fault) return;
    const erases = own?.erases ?? now.includes(move);
    const to = erases ? now.filter((other) => other !== move) : withMoves(now, [move]);
    if (to.length === now.length && to.every((other, at) => other === now[at])) return;
    change(to, own?.hasBegun);
    if (own) Object.assign(own, { erases, hasBegun: true });
  };
  const press = ({ cell, beside, offset }: Touch): void => {
    stroke.current = { at: cell, hasBegun: false };
    if (beside && Math.max(...offset.map(Math.abs)) > MIDDLE) mark(cell, beside);
  };
  const drag = (touches: Touch[]): void => {
    for (const { cell, offset } of touches) {
      const own = stroke.current;
      if (!own || same(cell, own.at) || Math.max(...offset.map(Math.abs)) > 1.5 * MIDDLE) continue;
      if (Math.abs(cell[0] - own.at[0]) + Math.abs(cell[1] - own.at[1]) === 1) mark(own.at, cell);
      own.at = cell;
    }
  };
  const side = (a: Cell, b: Cell): void => {
    stroke.current = undefined;
    mark(a, b);
    document.querySelector<HTMLElement>(`[data-cell="${named(b)}"]`)?.focus();
  };
  const handlers = hasNumbers(family)
    ? { onPress: fillIn }
    : { onPress: press, onDrag: drag, onSide: side, takesFinger: true };

  return (
    <div class="workbench game">
      <section class="card board" aria-label="Game">
        <Board
          {...{ family, pencil, ...handlers }}
          isOfDots
          marks={{ drawn: moves, hinted: hint?.moves, wrong }}
        />
        <p class={isWon ? "standing solved" : "standing"} role="status">
          {isWon ? "Solved!" : fault && inPlainWords(fault)}
        </p>
        <div class="fields">
          {hasNumbers(family) ? (
            <Field
              label="Next number"
              value={String(number ?? "")}
              range={[1, cells.length]}
              onChange={(own) => setNumber(Number(own))}
            />
          ) : (
            <Choices
              label="Pencil"
              kind="tools"
              choices={[
                [":", "Line"],
                ["x", "Cross"],
              ]}
              chosen={sign}
              onChoose={setSign}
            />
          )}
          <button type="button" aria-disabled={!undo} onClick={undo}>
            Undo
          </button>
          <button type="button" aria-disabled={!redo} onClick={redo}>
            Redo
          </button>
          <button type="button" aria-disabled={moves.length === 0} onClick={() => change([])}>
            Restart
          </button>
          <button type="button" class="primary" onClick={() => setHintedAt(made)}>
            Hint
          </button>
        </div>
        {hinting && (
          <div aria-live="polite">
            <Result job={job} command={hinting} isAnswer>
              <div class="hint">
                {hint?.grade && (
                  <p>
                    This step is <b>{hint.grade}</b>.
                  </p>
                )}
                <ul>
                  {hint?.reason.map((sentence) => (
                    <li>{sentence} </li>
                  ))}
                </ul>
                {hint?.grade && (
                  <button type="button" onClick={() => change(withMoves(moves, hint.moves))}>
                    Write it in
                  </button>
                )}
                {wrong.map((move) => (
                  <button type="button" onClick={() => change(without(moves, move))}>
                    Take it back
                  </button>
                ))}
              </div>
            </Result>
          </div>
        )}
      </section>
      <section class="card outcome" aria-label="Rules and puzzles">
        <h1>{GENRES[family]?.title}</h1>
        <p>
          {GENRES[family]?.rules} {pencil.fills && "The paths use every cell."}
        </p>
        <p class="note">
          {hasNumbers(family)
            ? "Tap a cell to write the next number, and again to erase it. Tap a clue to go on from there."
            : "Drag to draw, or tap an edge. Do the same to erase."}
        </p>
        <p class="note keys">
          Keys: arrows move,{" "}
          {hasNumbers(family) ? "Enter writes" : "Shift with an arrow draws, X changes the pencil"},
          U undoes, H hints.
        </p>
        <Picker family={family} verb="hint" />
      </section>
    </div>
  );
}
