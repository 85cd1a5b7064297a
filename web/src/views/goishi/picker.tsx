// The ways to another puzzle: a shipped one, a new one, or a pasted one.

import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import { useEdit } from "../../document";
import { linkTo } from "../../document/address";
import { savedGame } from "../../document/games";
import { atOnce, grammar } from "../../engine";
import type { Question } from "../../engine/types";
import { Choices, Field, PasteBox, Refusal, Select } from "../../parts/controls";
import { inPlainWords } from "../../parts/words";
import { Generating } from "../../parts/generating";
import { showBoard } from "../../parts/grid";
import { freshSeed, write } from "../../question";
import { COLLECTION, gameOf, type Shipped } from "./collection";
import { tidied } from "./layout";
import { sideFor, SIDES, stonesFor } from "./recipe";

function Collection({ link }: { link: string }): JSX.Element {
  const own = COLLECTION.findIndex(([, puzzles]) => puzzles.some(({ url }) => url === link));
  const [chosen, choose] = useState<{ link: string; at: number }>();
  const at = chosen?.link === link ? chosen.at : Math.max(own, 0);
  const puzzles = COLLECTION[at]?.[1] ?? [];
  const entry = (puzzle: Shipped): JSX.Element => {
    const { solved, picks } = savedGame(puzzle.url);
    const [state, number] = [
      solved ? "solved" : picks.length > 0 ? "begun" : "new",
      puzzles.indexOf(puzzle) + 1,
    ];
    return (
      <a
        href={linkTo(gameOf(puzzle.url))}
        class={state}
        aria-label={`Puzzle ${number}, ${state}`}
        aria-current={puzzle.url === link}
        onClick={showBoard}
      >
        {solved ? "✓" : number}
      </a>
    );
  };
  return (
    <>
      <h2>Puzzles, from easy to hard</h2>
      <Choices
        label="Size"
        kind="tools"
        choices={COLLECTION.map(([size], at) => [at, size])}
        chosen={at}
        onChoose={(at) => choose({ link, at })}
      />
      <div class="collection">
        {[...new Set(puzzles.map(({ grade }) => grade))].map((grade) => (
          <Fragment key={grade}>
            <span>{grade}</span>
            <div>{puzzles.filter((puzzle) => puzzle.grade === grade).map(entry)}</div>
          </Fragment>
        ))}
      </div>
    </>
  );
}

function puzzleOf(out: string): Question {
  const { url } = JSON.parse(out) as Shipped;
  return { verb: "count", family: "goishi", board: url, flags: [], input: null };
}

function Generator(): JSX.Element {
  const [recipe, setRecipe] = useState({ side: 8, grade: "", stones: stonesFor(8, "") });
  const [line, setLine] = useState<string>();
  const { side, grade, stones } = recipe;
  const choose = (wanted: number, grade: string): void => {
    const side = sideFor(wanted, grade);
    setRecipe({ side, grade, stones: stonesFor(side, grade) });
  };
  const start = (event: SubmitEvent): void => {
    event.preventDefault();
    const rung = grade && ` --grade ${grade}`;
    setLine(
      `generate goishi ${side}x${side} --stones ${stones}${rung} --seed ${freshSeed()} --time 30 --json`,
    );
  };
  return (
    <form onSubmit={start}>
      <h2>A new puzzle</h2>
      <div class="fields">
        <Field
          label="Side"
          value={String(side)}
          range={[sideFor(SIDES[0], grade), SIDES[1]]}
          onChange={(own) => choose(Number(own), grade)}
        />
        <Select
          label="Grade"
          value={grade}
          choices={[["", "any"], ...grammar.rungs.slice(1)]}
          onChange={(own) => choose(side, own)}
        />
        <Field
          label="Stones"
          value={String(stones)}
          range={[7, Math.min(64, side * side)]}
          onChange={(own) => setRecipe({ ...recipe, stones: Number(own) })}
        />
        <button type="button" onClick={({ currentTarget }) => currentTarget.form?.requestSubmit()}>
          Generate
        </button>
      </div>
      {line && (
        <Generating
          key={line}
          {...{ line, puzzleOf }}
          easier={`about ${stonesFor(side, grade)} stones`}
          onOpen={() => setLine(undefined)}
        />
      )}
    </form>
  );
}

/** Opens a pasted link or map under a verb. What cannot be read stays in the box, with the reason. */
export function Pasted({ verb }: { verb: string }): JSX.Element {
  const edit = useEdit();
  const [message, setMessage] = useState<string>();
  const open = (event: SubmitEvent): void => {
    event.preventDefault();
    const input = String(new FormData(event.currentTarget as HTMLFormElement).get("text"));
    const question = { verb, family: "goishi", board: "-", flags: [], input };
    const { fault } = atOnce({ op: "game", line: write(question), cells: [] });
    setMessage(fault && inPlainWords(fault));
    if (fault) return;
    edit(tidied(question));
    showBoard();
  };
  return (
    <form onSubmit={open}>
      <h2>Paste a puzzle</h2>
      <PasteBox hint="A puzz.link URL, or a map with o for a stone" />
      <Refusal message={message} />
    </form>
  );
}

export function Picker({ link }: { link: string }): JSX.Element {
  return (
    <>
      <Collection link={link} />
      <Generator />
      <Pasted verb="count" />
    </>
  );
}
