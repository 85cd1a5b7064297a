// Stones on their grid, with the way that a game has gone.

import type { JSX } from "preact";
import { ENDS } from "../../document/aside";
import type { Cell, Flag, Game, Reading, Stones } from "../../engine/types";
import { axis, Grid } from "../../parts/grid";
import { named } from "../../question";

interface Props {
  stones: Stones;
  /** A given first or last stone. */
  ends?: Flag[];
  picks?: Cell[];
  game?: Game;
  /** Cells to point out, by the word for them. A later word wins. */
  shown?: Record<string, (Cell | null | undefined)[] | undefined>;
  onPress: (cell: Cell) => void;
}

const ARROWS = {
  up: "M.17 .55L0 .33L-.17 .55z",
  down: "M.17 -.55L0 -.33L-.17 -.55z",
  left: "M.55 .17L.33 0L.55 -.17z",
  right: "M-.55 .17L-.33 0L-.55 -.17z",
};

/** A fly-over bends, so that it does not hide the stones that it passes. */
function move([row, col]: Cell, [toRow, toCol]: Cell, flies: boolean): JSX.Element {
  const [down, across] = [Math.sign(toCol - col), Math.sign(row - toRow)];
  const bend = `Q${(col + toCol) / 2 + across * 0.9} ${(row + toRow) / 2 + down * 0.9} `;
  return (
    <path
      class={flies ? "route flies" : "route"}
      d={`M${col} ${row}${flies ? bend : "L"}${toCol} ${toRow}`}
    />
  );
}

export function endsOf({ flags, sketch }: Reading): Flag[] {
  return [...flags, ...(sketch?.marks ?? [])].filter(({ name }) => ENDS.includes(name));
}

export function Board({
  stones,
  ends = [],
  picks = [],
  game,
  shown = {},
  onPress,
}: Props): JSX.Element {
  const laid = new Set(stones.cells.map(named));
  const turns = new Map(picks.map((cell, turn) => [named(cell), turn + 1]));
  const words = new Map(
    Object.entries(shown).flatMap(([word, cells]) =>
      (cells ?? []).map((cell) => [cell?.join(), word]),
    ),
  );
  const [row, col] = picks.at(-1) ?? [];
  return (
    <Grid
      label="Board of stones"
      kind="stones"
      axes={[axis(stones.sides[0]), axis(stones.sides[1])]}
      onPress={({ cell }) => onPress(cell)}
      look={(cell) => {
        const [turn, word = ""] = [turns.get(named(cell)), words.get(named(cell))];
        const kind = turn
          ? `taken ${turn === picks.length ? "last" : ""}`
          : laid.has(named(cell))
            ? "stone"
            : "empty";
        const own = ends.filter(({ at }) => at?.join() === named(cell));
        const sign = own.map(({ name }) => (name === "from" ? "S" : "E")).join("");
        return {
          label: `${turn ? `pick ${turn}` : kind} ${word} ${sign}`.replace(/ +/g, " ").trim(),
          class: `${kind} ${word}`,
          content: <b>{turn ?? sign}</b>,
        };
      }}
    >
      {picks.slice(1).map((cell, at) => move(picks[at] ?? cell, cell, game?.flyOvers[at] ?? false))}
      {game?.heading && (
        <path class="arrival" transform={`translate(${col} ${row})`} d={ARROWS[game.heading]} />
      )}
    </Grid>
  );
}
