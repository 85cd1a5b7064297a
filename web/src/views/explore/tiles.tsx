// The tiles of a tiling: those that are chosen, and those that can be.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useEdit } from "../../document";
import { Field } from "../../parts/controls";
import { FlagControl } from "../../parts/flag";
import { TilePicture } from "../../parts/tile";
import { flagOf, set, valuesOf } from "../../question";
import type { ViewProps } from "../view";
import { restarted } from "./marks";
import { TilePad } from "./tile-pad";

const SETS = "monominoes dominoes trominoes tetrominoes pentominoes hexominoes squares rectangles";
const LETTERS = "I3 L3 I4 J4 L4 O4 S4 T4 Z4 F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5";

export function Tiles({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const opener = useRef<HTMLElement>(null);
  const [isOpen, setOpen] = useState(false);
  const chosen = [...new Set(valuesOf(question, "tile"))];
  const choose = (tile: string[]) => edit(restarted(set(question, { tile })));
  const add = (tile: string) => choose([...new Set([...chosen, tile])]);
  const remove = (tile: string) => choose(chosen.filter((other) => other !== tile));
  const discard = (tile: string): void => {
    remove(tile);
    // Its button goes with it.
    opener.current?.focus({ preventScroll: true });
  };
  const offer = (tile: string, isDrawn: boolean): JSX.Element => (
    <button
      type="button"
      aria-pressed={chosen.includes(tile)}
      onClick={() => (chosen.includes(tile) ? remove(tile) : add(tile))}
    >
      {isDrawn && <TilePicture tile={tile} />}
      {tile}
    </button>
  );
  return (
    <div class="tiles" role="group" aria-label="Tiles">
      <ul class="chosen">
        {chosen.map((tile) => (
          <li key={tile}>
            <span>
              <TilePicture tile={tile} turns={flagOf(question, "turns")?.value} />
              {!tile.includes("#") && tile}
            </span>
            <button type="button" aria-label={`Remove ${tile}`} onClick={() => discard(tile)}>
              ✕
            </button>
          </li>
        ))}
      </ul>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary ref={opener}>Choose or draw tiles</summary>
        {isOpen && (
          <div class="picker">
            <div class="tools">{SETS.split(" ").map((tile) => offer(tile, false))}</div>
            <div class="tools letters">{LETTERS.split(" ").map((tile) => offer(tile, true))}</div>
            <TilePad onAdd={add}>
              <Field label="Or type one" hint="such as 2x3" value="" onChange={add} />
            </TilePad>
          </div>
        )}
      </details>
      <div class="fields">
        <FlagControl question={question} name="turns" hint="any" />
        <FlagControl question={question} name="each-once" />
      </div>
    </div>
  );
}
