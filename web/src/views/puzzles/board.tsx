// A puzzle's clues, with lines, crosses and numbers over them.

import type { ComponentProps, JSX } from "preact";
import type { Cell, Pencil } from "../../engine/types";
import { axis, Grid, type Look } from "../../parts/grid";
import { named } from "../../question";
import { moveOf } from "./moves";
import { GENRES } from "./puzzle";

type Handlers = Pick<
  ComponentProps<typeof Grid>,
  "onPress" | "onDrag" | "onSide" | "onDigit" | "takesFinger"
>;

interface Props extends Handlers {
  family: string;
  pencil: Pencil;
  /** Whether a Slitherlink is pressed at its dots, as in play, or in its squares. */
  isOfDots?: boolean;
  /** Moves, by the word for them. */
  marks: Record<string, string[] | undefined>;
  /** Cells to point out, by the word for them. */
  shown?: Record<string, (Cell | undefined)[] | undefined>;
}

const NAMES: Record<string, string> = { w: "white pearl", b: "black pearl", "#": "blocked" };

export function Board({
  family,
  pencil,
  isOfDots,
  marks,
  shown = {},
  ...handlers
}: Props): JSX.Element {
  const { cells, walls } = pencil;
  const [isSlitherlink, isMasyu] = [family === "slitherlink", family === "masyu"];
  const more = isSlitherlink && isOfDots ? 1 : 0;
  const [rows, cols] = [cells.length, cells[0]?.length ?? 0];
  // Where the line's own cell 0,0 is drawn.
  const origin = isSlitherlink && !isOfDots ? -0.5 : 0;
  const moves = Object.entries(marks).flatMap(([word, own]) =>
    (own ?? []).flatMap((text) => moveOf(text) ?? []).map((move) => ({ ...move, word })),
  );
  const numbers = new Map(
    moves.filter(({ number }) => number).map((own) => [named(own.cells[0]), own]),
  );
  const lines = new Map<string, string[]>();
  for (const {
    cells: [a, b],
    kind,
    word,
  } of moves) {
    if (kind !== "line" || word !== "drawn") continue;
    for (const [from, to] of [
      [a, b],
      [b, a],
    ] as [Cell, Cell][])
      lines.set(named(from), [...(lines.get(named(from)) ?? []), named(to)]);
  }
  const words = new Map(
    Object.entries(shown).flatMap(([word, own]) => (own ?? []).map((cell) => [cell?.join(), word])),
  );
  const look = (cell: Cell): Look => {
    const [clue = "", written] = [cells[cell[0]]?.[cell[1]], numbers.get(named(cell))];
    const [word = "", joined] = [words.get(named(cell)), lines.get(named(cell))];
    const name = (isMasyu || clue === "#" ? NAMES[clue] : undefined) ?? clue;
    const label = [
      more && clue ? `corner of ${clue}` : name,
      written?.number,
      word,
      joined && `joined to ${joined.join(" and ")}`,
    ];
    const kind =
      clue === "#"
        ? "block"
        : !clue || more
          ? ""
          : isMasyu
            ? `pearl ${clue}`
            : isSlitherlink
              ? "digit"
              : "given";
    const text = more || isMasyu || clue === "#" ? "" : clue || written?.number;
    return {
      label: label.filter(Boolean).join(" ") || "empty",
      class: `${kind} ${word} ${!clue && written ? written.word : ""}`,
      content: <b>{text}</b>,
    };
  };
  const path = (word: string, kind: string): string =>
    moves
      .filter((own) => own.word === word && own.kind === kind)
      .map(({ cells: [[row, col], [toRow, toCol]] }) =>
        kind === "line"
          ? `M${col} ${row}L${toCol} ${toRow}`
          : `M${(col + toCol) / 2 - 0.09} ${(row + toRow) / 2 - 0.09}l.18 .18m0 -.18l-.18 .18`,
      )
      .join("");
  const dots = Array.from(
    { length: (rows + 1) * (cols + 1) },
    (_, at) => `M${at % (cols + 1)} ${Math.floor(at / (cols + 1))}h0`,
  );
  const wall = ([[row, col], [toRow]]: [Cell, Cell]): string =>
    row === toRow ? `M${col + 0.5} ${row - 0.5}v1` : `M${col - 0.5} ${row + 0.5}h1`;
  return (
    <Grid
      label={`${GENRES[family]?.title} board`}
      kind={isSlitherlink ? "pencil" : "pencil squares"}
      axes={[axis(rows + more), axis(cols + more)]}
      look={look}
      {...handlers}
    >
      <g transform={`translate(${origin} ${origin})`}>
        <path class="walls" d={walls.map(wall).join("")} />
        {Object.keys(marks).flatMap((word) =>
          ["cross", "line"].map((kind) => <path class={`${kind} ${word}`} d={path(word, kind)} />),
        )}
        {isSlitherlink && <path class="corners" d={dots.join("")} />}
        {more > 0 &&
          cells.flatMap((own, row) =>
            own.map(
              (clue, col) =>
                clue && (
                  <text x={col + 0.5} y={row + 0.68}>
                    {clue}
                  </text>
                ),
            ),
          )}
      </g>
    </Grid>
  );
}
